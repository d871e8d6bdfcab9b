// A small plot for each claim or persona. On one pair of axes, most lines would hide each other.

import { h, shortId } from "./dom.js";

const [WIDTH, HEIGHT, INSET, LABEL] = [300, 50, 6, 100];
const ENTROPY = { anchor: [0, 0.3], watch: [0.3, 0.7], dropped: [0.7, 1.1] };
const CONFIDENCE = { dropped: [0, 0.5], anchor: [0.5, 1] };

export function entropyPlot(courses, tracer) {
  return plot(ENTROPY, "It rises as challenges are upheld. From the bottom: an anchor must stay under 0.3, and a claim is dropped from 0.7.",
    courses.map(({ claim, text, points }) => ({
      head: tracer.link(claim, `${shortId(claim)}. ${text}`),
      name: `Entropy of ${shortId(claim)}`,
      points: points.map(({ round, entropy }) => [round, entropy]),
      end: `${points.at(-1).entropy.toFixed(2)} ${points.at(-1).status}`,
    })));
}

export function confidencePlot(confidence) {
  const rows = Object.entries(confidence).map(([name, values]) => {
    const points = values.map((value, n) => [n + 1, value]).filter(([, value]) => value !== null);
    return { head: h("span", {}, name), name: `Confidence of ${name}`, points, end: `${Math.round(100 * points.at(-1)?.[1])}%` };
  });
  return plot(CONFIDENCE, "That the motion holds. In the upper half, a persona is for it.", rows.filter(({ points }) => points.length));
}

function plot(bands, caption, rows) {
  if (!rows.length) return h("p", { class: "soft" }, "There is nothing to plot yet.");
  const rounds = Math.max(...rows.map(({ points }) => points.at(-1)[0]));
  const top = Math.max(...Object.values(bands).flat());
  const x = (round) => INSET + ((round - 1) / Math.max(rounds - 1, 1)) * (WIDTH - LABEL - 2 * INSET);
  const y = (value) => 3 + (HEIGHT - 6) * (1 - value / top);
  const row = ({ head, name, points, end }) => h("div", { class: "course" }, head,
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": [name, ...points.map(([n, value]) => `round ${n}: ${value}`)].join(", ") },
      Object.entries(bands).map(([band, [low, high]]) =>
        h("rect", { class: `${band}-band`, y: y(high), width: WIDTH - LABEL, height: y(low) - y(high) })),
      h("polyline", { points: points.map(([n, value]) => `${x(n)},${y(value)}`).join(" ") }),
      points.map(([n, value]) => h("circle", { cx: x(n), cy: y(value), r: rounds > 30 ? 1 : 2.5 })),
      h("text", { x: WIDTH - LABEL + 6, y: HEIGHT / 2 + 4 }, end)));
  const ticks = Array.from({ length: rounds }, (_, n) => n + 1).filter((n) => (n - 1) % Math.ceil(rounds / 8) === 0);
  return [
    h("p", { class: "soft" }, caption),
    rows.map(row),
    h("div", { class: "course", "aria-hidden": "true" }, h("span"), h("svg", { viewBox: `0 0 ${WIDTH} 14` },
      ticks.map((n) => h("text", { x: x(n), y: 11, "text-anchor": "middle" }, String(n))),
      h("text", { x: WIDTH - LABEL + 6, y: 11 }, "round"))),
  ];
}
