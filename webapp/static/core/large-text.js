/**
 * Android's web view enlarges every font by the phone's setting, and no box. Most text can wrap, but that on a
 * tile, a chip or a board has nowhere to go, so its size is multiplied by `--steady`, which undoes the setting.
 */

/** As styles/base.css sets it. */
const ROOT_PIXELS = 16;

export function watchTextSize() {
  const root = document.documentElement;
  function measure() {
    const enlarged = Number.parseFloat(getComputedStyle(root).fontSize) / ROOT_PIXELS;
    root.style.setProperty("--steady", String(1 / Math.max(1, enlarged)));
  }
  measure();
  addEventListener("resize", measure);
}
