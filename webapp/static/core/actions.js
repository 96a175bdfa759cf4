/** Buttons that ask the server for something. */

import { explain } from "./api.js";
import { toast } from "./toast.js";

/**
 * A click handler that disables its button until the action is over, and shows why if it fails.
 * @type {(action: () => Promise<unknown>) => (event: { currentTarget: HTMLButtonElement }) => void}
 */
export const oneAtATime =
  (action) =>
  async ({ currentTarget: button }) => {
    button.disabled = true;
    await action().catch((error) => toast(explain(error)));
    button.disabled = false;
  };
