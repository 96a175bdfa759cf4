/**
 * A wallet's balance, transfer by transfer.
 * @import { Entry } from "./types.js"
 */

import { fill, h, svg } from "../core/dom.js";
import { number, signed, t, tone } from "../core/texts.js";
import { when } from "./words.js";

/**
 * An unseen slider lies over the drawing, so that fingers, arrow keys and screen readers all read each point.
 * @param {Entry[]} entries Oldest first; at least one.
 */
export function chart(entries) {
  const balances = entries.map((entry) => entry.after);
  const [low, high, end] = [Math.min(...balances), Math.max(...balances), entries.length - 1];
  /** Both in percent of the plot. */
  const x = (/** @type {number} */ index) => (end ? (100 * index) / end : 100);
  const y = (/** @type {number} */ chips) => (high > low ? (100 * (high - chips)) / (high - low) : 50);
  const line = `M0,${y(balances[0])}${balances.map((chips, index) => `L${x(index)},${y(chips)}`).join("")}`;

  const summary = t("history.chart", { count: end + 1, first: balances[0], last: balances[end], low, high });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary },
    svg("path", { class: "chart-area", d: `${line}V100H0Z` }),
    svg("path", { class: "chart-start", d: `M0,${y(balances[0])}H100` }),
    svg("path", { class: "chart-line", d: line }),
  );
  const dot = h("i", { class: "chart-dot" });
  const readout = h("div", { class: "chart-readout" });
  const slider = h("input", {
    type: "range",
    max: end,
    value: end,
    "aria-label": t("history.balance"),
    oninput: (event) => point(event.target.valueAsNumber),
  });

  /** @param {number} index */
  function point(index) {
    const { at, kind, chips, after } = entries[index];
    const what = `${when(at)} · ${t(`entry.${kind}`)} `;
    dot.style.setProperty("--x", `${x(index)}%`);
    dot.style.setProperty("--y", `${y(after)}%`);
    slider.setAttribute("aria-valuetext", `${number(after)} (${what}${signed(chips)})`);
    fill(
      readout,
      h("b", {}, number(after)),
      h("span", { class: "hint" }, what, h("span", { class: tone(chips) }, signed(chips))),
    );
  }

  point(end);
  const scale = high > low ? [high, low] : [];
  return h(
    "div",
    { class: "chart" },
    readout,
    h("div", { class: "chart-plot" }, drawing, dot, slider),
    h(
      "div",
      { class: "chart-scale", "aria-hidden": true },
      scale.map((chips) => h("span", {}, number(chips))),
    ),
  );
}
