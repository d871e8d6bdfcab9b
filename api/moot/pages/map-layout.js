// Where each box of the map goes. Text keeps its size, and the map grows downwards.

import { shortId } from "./dom.js";

export const FONT = { family: "sans-serif", size: 12, line: 1.3 };
const [PADDING, GAP, LINK, GUTTER, TWO_COLUMNS] = [7, 6, 26, 56, 820];
const LINES = { Claim: 6, Conclusion: 4, Evidence: 3 };
const MARKS = { anchor: "✓", rejected: "✕", watch: "!", proposed: "…", superseded: "↻" };
const ruler = document.createElement("canvas").getContext("2d");
const words = new Intl.Segmenter(undefined, { granularity: "word" });
ruler.font = `${FONT.size}px ${FONT.family}`;

// The status is in words as well as in colour.
export function label(node, width, status = node.properties.status) {
  const { side, source, cited, caveat } = node.properties;
  const head = {
    Claim: () => `${MARKS[status] ?? "✕"} ${status.toUpperCase()} · ${shortId(node.id)} ${side ?? ""}`,
    Challenge: () => `CHALLENGE · ${caveat ? "a caveat" : status}`,
    Conclusion: () => `ACTION · from ${(node.grounds ?? []).map(shortId).join(", ")}`,
    Evidence: () => `QUOTE · ${source}`,
    Precondition: () => `CONDITION · ${cited ? "cited" : "assumed"}`,
  }[node.label]?.() ?? node.label.toUpperCase();
  const room = width - 2 * PADDING;
  const inner = node.label === "Claim" || width < 200 ? 2 : 1;
  return [...wrapped(head, room, node.label === "Evidence" ? 1 : inner), ...wrapped(node.text, room, LINES[node.label] ?? 2)];
}

function wrapped(text, room, most) {
  const fits = (line) => ruler.measureText(line).width <= room;
  const lines = [""];
  for (const { segment, isWordLike } of words.segment(text.replace(/\s+/g, " "))) {
    for (const part of fits(segment) ? [segment] : segment) {
      if (fits(`${lines.at(-1)}${part}…`) || (!isWordLike && fits(lines.at(-1) + part.trim()))) lines.push(lines.pop() + part);
      else if (lines.length < most) lines.push(part.trimStart());
      else return [...lines.slice(0, -1), `${lines.at(-1).trimEnd()}…`];
    }
  }
  return lines;
}

// Claims face each other across a gutter, for on the left. A box is placed once, by its first claim.
export function place(graph, width) {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const boxes = new Map();
  const two = width >= TWO_COLUMNS;
  const column = two ? (width - GUTTER) / 2 - GAP : width - 2 * GAP;
  const [own, other] = [column * 0.43, column * 0.57 - LINK];

  function put(node, left, top, wide, home) {
    const height = label(node, wide).length * FONT.size * FONT.line + 2 * PADDING;
    boxes.set(node.id, { x: left + wide / 2, y: top + height / 2, width: wide, height, home });
    return top + height + GAP;
  }
  const ends = (id, ...types) => graph.edges.filter((e) => e.source === id && types.includes(e.type)).map((e) => e.target);
  const labelled = (name) => graph.nodes.filter((node) => node.label === name);

  let top = GAP;
  const wide = Math.min(width - 2 * GAP, 560);
  for (const action of labelled("Conclusion")) {
    action.grounds = ends(action.id, "DEPENDS_ON");
    top = put(action, (width - wide) / 2, top, wide);
  }
  const bottoms = [top + GAP, top + GAP];

  for (const claim of labelled("Claim")) {
    const side = two ? { for: 0, against: 1 }[claim.properties.side] ?? Number(bottoms[1] < bottoms[0]) : 0;
    const start = GAP + side * (column + GUTTER);
    const [left, beside] = two && side === 0 ? [start + other + LINK, start] : [start, start + own + LINK];
    const challenges = graph.edges.filter((e) => e.target === claim.id && e.type === "TARGETS").map((e) => e.source);
    let y = bottoms[side];
    for (const id of [...ends(claim.id, "SUPPORTED_BY", "LIMITED_BY"), ...ends(claim.id, "ASSUMES"), ...challenges]) {
      if (!boxes.has(id)) y = put(nodes.get(id), beside, y, other, claim.id);
      // A claim's own quote keeps its place by that claim.
      for (const quote of ends(id, "SUPPORTED_BY").filter((key) => !boxes.has(key) && !isClaimed(graph, key))) {
        y = put(nodes.get(quote), beside + 12, y + 8, other - 24, claim.id);
      }
    }
    const end = put(claim, left, bottoms[side], own, claim.id);
    boxes.get(claim.id).y += Math.max(y - end, 0) / 2;
    bottoms[side] = Math.max(y, end) + 3 * GAP;
  }
  return { boxes, gutter: two, height: Math.max(...bottoms, 160) };
}

const isClaimed = (graph, quote) => graph.nodes.some((node) => node.label === "Claim" && node.properties.quote === quote);
