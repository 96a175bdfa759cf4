/** The strip on which you choose who you are. */
import { avatar } from "./avatars.js";
import { byId, el, redraw } from "./dom.js";
import { reason } from "./notices.js";
import { act, become, world } from "./session.js";

const strip = byId("people", HTMLElement);
const dialog = byId("newcomer", HTMLDialogElement);
const form = byId("newcomer-form", HTMLFormElement);
const problem = byId("newcomer-error", HTMLElement);

export function drawPeople() {
  redraw(strip, [world.people, world.photos, world.me], () => {
    requestAnimationFrame(() =>
      strip.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" }),
    );
    return world.people.map((person) =>
      el(
        "button",
        { ariaPressed: String(person.id === world.me.id), onclick: () => become(person) },
        avatar(person),
        person.name,
      ),
    );
  });
}

byId("add-person", HTMLElement).onclick = () => {
  form.reset();
  problem.textContent = "";
  dialog.showModal();
};

byId("newcomer-cancel", HTMLElement).onclick = () => dialog.close();

form.onsubmit = async (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  try {
    const person = await act("invite", { name: fields.get("name"), language: fields.get("language") });
    dialog.close();
    become(person);
  } catch (error) {
    problem.textContent = reason(error);
  }
};
