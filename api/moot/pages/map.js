// Draws the argument with Cytoscape. Its canvas is the size of the view, and pans as that scrolls.

import { h } from "./dom.js";
import { FONT, label, place } from "./map-layout.js";
import cytoscape from "./vendor/cytoscape-3.35.1.js";

const [GOOD, BAD, WARN, SOFT, ACCENT] = ["#17603a", "#a3221b", "#7a5000", "#7b8592", "#1d3f66"];
const boxed = (fill, border, style, width) =>
  ({ "background-color": fill, "border-color": border, "border-style": style, "border-width": width });
const line = (colour) => ({ "line-color": colour, "target-arrow-color": colour });
const STYLE = Object.entries({
  node: {
    ...boxed("#fff", SOFT, "solid", 1), shape: "round-rectangle", width: "data(width)", height: "data(height)",
    label: "data(label)", color: "#1c2127", "font-family": FONT.family, "font-size": FONT.size,
    "line-height": FONT.line, "text-wrap": "wrap", "text-max-width": 9999, "text-valign": "center",
  },
  ".Issue": { ...boxed("#e2ebf6", ACCENT, "solid", 0), shape: "rectangle", "font-weight": "bold" },
  ".Evidence, .Finding": { ...boxed("#f3f5f8", SOFT, "solid", 1), shape: "rectangle" },
  ".Precondition": boxed("#fff", SOFT, "dotted", 1),
  ".Challenge": { shape: "cut-rectangle" },
  ".Conclusion": { ...boxed(ACCENT, ACCENT, "solid", 1), color: "#fff" },
  ".anchor": boxed("#e3f3e9", GOOD, "solid", 3),
  ".watch": boxed("#fff4d9", WARN, "dotted", 3),
  ".rejected, .falls": boxed("#fbe6e4", BAD, "dashed", 2),
  ".upheld": boxed("#fbe6e4", BAD, "solid", 2),
  ".superseded": boxed("#eceef1", SOFT, "double", 3),
  edge: { ...line(SOFT), width: 1.5, "curve-style": "straight", "target-arrow-shape": "triangle", "arrow-scale": 0.8 },
  "edge.beside": { "curve-style": "taxi", "taxi-direction": "horizontal", "taxi-turn": 10, "taxi-turn-min-distance": 2 },
  "edge.upheld": { ...line(BAD), width: 2.5, "z-index": 1 },
  "edge.gutter": {
    ...line(ACCENT), "curve-style": "segments", "edge-distances": "node-position",
    "segment-weights": "data(along)", "segment-distances": "data(aside)",
  },
  "edge.unseen": { opacity: 0 },
  "edge.far": { opacity: 0.3, "line-style": "dashed" },
  "edge.lit": { ...line(ACCENT), opacity: 1, width: 2.5, "z-index-compare": "manual", "z-index": 9 },
}).map(([selector, style]) => ({ selector, style }));

export class ArgumentMap {
  constructor(open, signal) {
    this.canvas = h("div", { class: "canvas" });
    this.sheet = h("div", {}, this.canvas);
    this.element = h("div", {
      class: "map", tabindex: 0, role: "img", "aria-label": "Argument map. The same is in the list below.",
      scroll: () => this.graph?.pan({ x: 0, y: -this.element.scrollTop }),
    }, this.sheet);
    this.open = open;
    addEventListener("resize", () => this.last && this.show(...this.last), { signal });
    signal.addEventListener("abort", () => this.graph?.destroy());
  }

  // Boxes are placed by the whole debate, so that none moves during a replay.
  show(whole, now, fallen) {
    this.last = [whole, now, fallen];
    if (!this.element.isConnected) return;
    const { boxes, gutter, height } = place(whole, this.element.clientWidth);
    this.sheet.style.height = `${height}px`;
    this.canvas.style.height = `${this.element.clientHeight}px`;
    const graph = (this.graph ??= this.create());
    graph.resize();
    graph.batch(() => {
      graph.elements().remove();
      graph.add(elements(now, boxes, gutter, fallen));
    });
    graph.pan({ x: 0, y: -this.element.scrollTop });
  }

  create() {
    const graph = cytoscape({
      container: this.canvas, style: STYLE, autoungrabify: true, autounselectify: true,
      userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false,
    });
    graph.on("tap", "node", ({ target }) => this.open(target.id()));
    graph.on("mouseover mouseout", "node", ({ type, target }) => {
      target.connectedEdges().toggleClass("lit", type === "mouseover");
      this.canvas.style.cursor = type === "mouseover" ? "pointer" : "";
    });
    return graph;
  }
}

function elements(now, boxes, gutter, fallen) {
  const nodes = now.nodes.filter((node) => boxes.has(node.id)).map((node) => {
    const { x, y, width, height, node: placed } = boxes.get(node.id);
    const status = fallen.has(node.id) ? "falls" : node.properties.status;
    const data = { id: node.id, width, height, label: label({ ...placed, ...node }, width, status).join("\n") };
    return { data, position: { x, y }, classes: [node.label, status ?? "plain"] };
  });
  const upheld = new Set(now.nodes.filter((node) => node.properties.status === "upheld").map((node) => node.id));
  // A box stands under its issue, and a finding stands in for its claim's quotes.
  const resting = new Set(now.edges.filter((edge) => edge.type === "RESTS_ON").flatMap((edge) => [edge.source, edge.target]));
  const implied = ({ type, source }) => type === "BEARS_ON" || (type === "SUPPORTED_BY" && resting.has(source));
  const edges = now.edges.filter((edge) => boxes.has(edge.source) && boxes.has(edge.target) && !implied(edge)).map((edge) => {
    // Neo4j points from a claim to its grounds. A reader follows the grounds to the claim.
    const [source, target] = edge.type === "TARGETS" ? [edge.source, edge.target] : [edge.target, edge.source];
    const { home } = boxes.get(source);
    if (boxes.get(target).home === undefined) { // an action. A straight line would seem to touch other claims.
      return { data: { source, target, ...corner(boxes.get(source), boxes.get(target)) }, classes: gutter ? "gutter" : "unseen" };
    }
    const reach = home !== boxes.get(target).home ? "far" : home === target ? "beside" : "below";
    return { data: { source, target }, classes: [reach, upheld.has(source) ? "upheld" : "plain"] };
  });
  return [...nodes, ...edges];
}

// The point level with `from` and under `to`, measured along and aside from the line between them.
function corner(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return { along: dx ** 2 / (dx ** 2 + dy ** 2), aside: (-dx * dy) / Math.hypot(dx, dy) };
}
