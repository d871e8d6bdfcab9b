// A small plot for each claim. On one pair of axes, most lines would lie on each other at zero.

import { h, shortId } from "./dom.js";

const [WIDTH, HEIGHT, INSET, LABEL, TOP] = [300, 50, 6, 100, 1.1];
const BANDS = [["anchor", 0, 0.3], ["watch", 0.3, 0.7], ["dropped", 0.7, TOP]];

export function entropyPlot(courses, tracer) {
  if (!courses.length) return h("p", { class: "soft" }, "No claim has been made.");
  const rounds = courses[0].points.at(-1).round;
  const x = (round) => INSET + ((round - 1) / Math.max(rounds - 1, 1)) * (WIDTH - LABEL - 2 * INSET);
  const y = (entropy) => (HEIGHT - 4) * (1 - entropy / TOP);
  const row = ({ claim, text, points }) => {
    const last = points.at(-1);
    const said = points.map((point) => `round ${point.round}: ${point.entropy}`).join(", ");
    return h("div", { class: "course" }, tracer.link(claim, `${shortId(claim)}. ${text}`),
      h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Entropy of ${shortId(claim)}, ${said}` },
        BANDS.map(([name, low, high]) =>
          h("rect", { class: `${name}-band`, y: y(high), width: WIDTH - LABEL, height: y(low) - y(high) })),
        h("polyline", { points: points.map((point) => `${x(point.round)},${y(point.entropy)}`).join(" ") }),
        points.map((point) => h("circle", { cx: x(point.round), cy: y(point.entropy), r: rounds > 30 ? 1 : 2.5 })),
        h("text", { x: WIDTH - LABEL + 6, y: HEIGHT / 2 + 4 }, `${last.entropy.toFixed(2)} ${last.status}`)));
  };
  const ticks = Array.from({ length: rounds }, (_, n) => n + 1).filter((n) => (n - 1) % Math.ceil(rounds / 8) === 0);
  return [
    h("p", { class: "soft" }, "It rises as challenges are upheld. From the bottom: an anchor must stay under 0.3, and a claim is dropped from 0.7."),
    courses.map(row),
    h("div", { class: "course", "aria-hidden": "true" }, h("span"), h("svg", { viewBox: `0 0 ${WIDTH} 14` },
      ticks.map((n) => h("text", { x: x(n), y: 11, "text-anchor": "middle" }, String(n))),
      h("text", { x: WIDTH - LABEL + 6, y: 11 }, "round"))),
  ];
}
