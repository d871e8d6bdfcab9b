// The brief, in which every sentence and citation opens what stands behind it.

import { api } from "./api.js";
import { h } from "./dom.js";

const LISTS = { step: "ol", item: "ul" };
const TAGS = { heading: "h2", annex: "h2", quote: "blockquote" };
const INLINE = { strong: "strong", emphasis: "em", fine: "small" };

export async function briefView({ id, brief, tracer, signal }) {
  // Only a verdict that can be relied on gets its colour.
  const tone = brief.status === "complete" && !brief.outdated ? brief.verdict : "";
  const element = h("article", { class: `brief ${tone}`, lang: brief.language });
  for (const block of await api(`debates/${id}/layout`, { signal })) {
    if (block.style === "table") {
      element.append(table(block, tracer));
    } else if (block.style in LISTS) {
      if (element.lastChild?.className !== block.style) element.append(h(LISTS[block.style], { class: block.style }));
      element.lastChild.append(h("li", {}, words(block.spans, tracer)));
    } else if (block.style !== "title" && !(block.style === "notice" && block.bold === brief.outdated?.headline)) {
      element.append(h(TAGS[block.style] ?? "p", { class: block.style }, words(block.spans, tracer)));
    }
  }
  return { element: [h("p", { class: "soft" }, "Select any sentence or number to see its source and how it was tested, or to challenge it."), element] };
}

// Neighbours with the same node are one link.
function words(spans, tracer) {
  const runs = [];
  for (const { text, style, node } of spans) {
    const kind = style === "cite" ? "cite" : "traced";
    if (runs.at(-1)?.node !== node || runs.at(-1).kind !== kind) runs.push({ node, kind, parts: [] });
    runs.at(-1).parts.push(style in INLINE ? h(INLINE[style], {}, text) : text);
  }
  return runs.map(({ node, kind, parts }) => (node ? tracer.link(node, parts, kind) : parts));
}

function table({ columns, rows }, tracer) {
  // One link a row is enough for the keyboard.
  const cell = (row) => (spans, n) =>
    h("td", {}, words(row.number && n !== 1 ? spans.map((span) => ({ ...span, node: null })) : spans, tracer));
  return h("div", { class: "scroll" }, h("table", { class: rows[0].number && "evidence" },
    h("thead", {}, h("tr", {}, columns.map((name) => h(name ? "th" : "td", {}, name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.cells.map(cell(row)))))));
}
