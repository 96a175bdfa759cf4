/** @import { Child } from "../core/dom.js" */

import { fill, h, svg } from "../core/dom.js";

/**
 * @typedef {object} Point
 * @property {number} along How far along the chart it lies, in any unit.
 * @property {number} value
 * @property {() => Child[]} caption
 */

/**
 * A line of chips, with a dotted one at the level where it began. An unseen slider lies over the drawing, so that
 * fingers, arrow keys and screen readers all read each point.
 * @param {Point[]} points In order; at least one.
 * @param {object} using
 * @param {string} using.label
 * @param {(extremes: { first: number, last: number, low: number, high: number }) => string} using.summary
 * @param {(value: number) => string} using.written
 */
export function chart(points, { label, summary, written }) {
  const values = points.map((each) => each.value);
  const [low, high, end] = [Math.min(...values), Math.max(...values), points.length - 1];
  /** Both in percent of the plot. */
  const x = (/** @type {Point} */ { along }) => (end ? (100 * along) / points[end].along : 100);
  const y = (/** @type {number} */ chips) => (high > low ? (100 * (high - chips)) / (high - low) : 50);
  const level = y(values[0]);
  const line = `M0,${level}${points.map((each) => `L${x(each)},${y(each.value)}`).join("")}`;

  const described = summary({ first: values[0], last: values[end], low, high });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": described },
    svg("path", { class: "chart-area", d: `${line}V${level}Z` }),
    svg("path", { class: "chart-start", d: `M0,${level}H100` }),
    svg("path", { class: "chart-line", d: line }),
  );
  const dot = h("i", { class: "chart-dot" });
  const readout = h("div", { class: "chart-readout" });
  const slider = h("input", {
    type: "range",
    max: end,
    value: end,
    "aria-label": label,
    oninput: (event) => point(points[event.target.valueAsNumber]),
  });

  /** @param {Point} chosen */
  function point(chosen) {
    const caption = h("span", { class: "hint" }, chosen.caption());
    dot.style.setProperty("--x", `${x(chosen)}%`);
    dot.style.setProperty("--y", `${y(chosen.value)}%`);
    slider.setAttribute("aria-valuetext", `${written(chosen.value)} (${caption.textContent})`);
    fill(readout, h("b", {}, written(chosen.value)), caption);
  }

  point(points[end]);
  const scale = high > low ? [high, low] : [];
  return h(
    "div",
    { class: "chart" },
    readout,
    h("div", { class: "chart-plot" }, drawing, dot, slider),
    h(
      "div",
      { class: "chart-scale", "aria-hidden": true },
      scale.map((chips) => h("span", {}, written(chips))),
    ),
  );
}
