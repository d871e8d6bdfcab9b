// Where each box of the map goes. Text keeps its size, and the map grows downwards.

import { shortId } from "./dom.js";

export const FONT = { family: "sans-serif", size: 12, line: 1.3 };
const [PADDING, GAP, LINK, GUTTER, TWO_COLUMNS] = [7, 6, 26, 56, 820];
const LINES = { Claim: 6, Conclusion: 4, Evidence: 3, Finding: 3 };
const MARKS = { anchor: "✓", rejected: "✕", watch: "!", proposed: "…", superseded: "↻" };
const ruler = document.createElement("canvas").getContext("2d");
const words = new Intl.Segmenter(undefined, { granularity: "word" });
ruler.font = `${FONT.size}px ${FONT.family}`;

// The status is in words as well as in colour.
export function label(node, width, status = node.properties.status) {
  const { side, source, cited, caveat, design, kind, decisive, direction, certainty } = node.properties;
  const head = {
    Claim: () => `${MARKS[status] ?? "✕"} ${status.toUpperCase()} · ${shortId(node.id)} ${side ?? ""}`,
    Challenge: () => `CHALLENGE · ${caveat ? "a caveat" : status}`,
    Conclusion: () => `ACTION · from ${(node.grounds ?? []).map(shortId).join(", ")}`,
    Evidence: () => `QUOTE · ${source}`,
    Finding: () => `FINDING · ${status === "rejected" ? "rejected · " : ""}${design ?? kind} · ${node.source}`,
    Issue: () => [decisive ? "ISSUE" : "LESSER ISSUE", direction, certainty && `${certainty} certainty`].filter(Boolean).join(" · "),
    Precondition: () => `CONDITION · ${cited ? "cited" : "assumed"}`,
  }[node.label]?.() ?? node.label.toUpperCase();
  const room = width - 2 * PADDING;
  const inner = node.label === "Claim" || width < 200 ? 2 : 1;
  return [...wrapped(head, room, ["Evidence", "Finding"].includes(node.label) ? 1 : inner), ...wrapped(node.text, room, LINES[node.label] ?? 2)];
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

// Under each issue, claims face each other across a gutter, for on the left. A box is placed once, by its first claim.
export function place(graph, width) {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const boxes = new Map();
  const two = width >= TWO_COLUMNS;
  const column = two ? (width - GUTTER) / 2 - GAP : width - 2 * GAP;
  const [own, other] = [column * 0.43, column * 0.57 - LINK];

  function put(node, left, top, wide, home) {
    const height = label(node, wide).length * FONT.size * FONT.line + 2 * PADDING;
    boxes.set(node.id, { x: left + wide / 2, y: top + height / 2, width: wide, height, home, node });
    return top + height + GAP;
  }
  const from = Map.groupBy(graph.edges, (edge) => edge.source);
  const ends = (id, ...types) => (from.get(id) ?? []).filter((e) => types.includes(e.type)).map((e) => e.target);
  const labelled = (name) => graph.nodes.filter((node) => node.label === name);

  let top = GAP;
  const wide = Math.min(width - 2 * GAP, 560);
  for (const action of labelled("Conclusion")) {
    action.grounds = ends(action.id, "DEPENDS_ON");
    top = put(action, (width - wide) / 2, top, wide);
  }
  let bottoms = [top + GAP, top + GAP];
  const sideOf = (node) => (two ? { for: 0, against: 1 }[node.properties.side] ?? Number(bottoms[1] < bottoms[0]) : 0);
  const columns = (side) => {
    const start = GAP + side * (column + GUTTER);
    return two && side === 0 ? [start + other + LINK, start] : [start, start + own + LINK];
  };
  const claimed = new Set(labelled("Claim").filter(({ id }) => !ends(id, "RESTS_ON").length).map((claim) => claim.properties.quote));
  for (const finding of labelled("Finding")) finding.source = nodes.get(ends(finding.id, "SUPPORTED_BY")[0]).properties.source;

  function putClaim(claim) {
    const findings = ends(claim.id, "RESTS_ON");
    // Until the referee has read it, it stands on the side of what it rests on.
    const side = sideOf(claim.properties.side || !findings.length ? claim : nodes.get(findings[0]));
    const [left, beside] = columns(side);
    const challenges = graph.edges.filter((e) => e.target === claim.id && e.type === "TARGETS").map((e) => e.source);
    const grounds = findings.length ? findings : ends(claim.id, "SUPPORTED_BY", "LIMITED_BY");
    let y = bottoms[side];
    for (const id of [...grounds, ...ends(claim.id, "ASSUMES"), ...challenges]) {
      if (!boxes.has(id)) y = put(nodes.get(id), beside, y, other, claim.id);
      // A claim's own quote keeps its place by that claim.
      for (const quote of findings.includes(id) ? [] : ends(id, "SUPPORTED_BY").filter((key) => !boxes.has(key) && !claimed.has(key))) {
        y = put(nodes.get(quote), beside + 12, y + 8, other - 24, claim.id);
      }
    }
    const end = put(claim, left, bottoms[side], own, claim.id);
    boxes.get(claim.id).y += Math.max(y - end, 0) / 2;
    bottoms[side] = Math.max(y, end) + 3 * GAP;
  }

  const inOrder = (list) => list.toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  for (const issue of [null, ...labelled("Issue")]) {
    const on = (name) => inOrder(labelled(name).filter(({ id }) => (ends(id, "BEARS_ON")[0] ?? null) === (issue?.id ?? null)));
    if (issue) bottoms = Array(2).fill(put(issue, GAP, Math.max(...bottoms), width - 2 * GAP, issue.id) + GAP);
    on("Claim").forEach(putClaim);
    // While the documents are read, findings wait here for their claims.
    for (const finding of on("Finding").filter(({ id, properties }) => properties.status === "open" && !boxes.has(id))) {
      const side = sideOf(finding);
      bottoms[side] = put(finding, columns(side)[1], bottoms[side], other, finding.id);
    }
  }
  return { boxes, gutter: two, height: Math.max(...bottoms, 160) };
}
