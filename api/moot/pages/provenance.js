// The panel that shows what stands behind a node.

import { api } from "./api.js";
import { alertBox, badge, fill, guarded, h, shortId } from "./dom.js";
import { objectionForm } from "./objection-form.js";

const TITLES = {
  Debate: "Behind the verdict", Conclusion: "Behind this action", Claim: "Behind this claim",
  Evidence: "Where this quote is used", Precondition: "The claim with this condition",
  Challenge: "The challenged claim",
};
const MARGIN = 300; // characters that the server gives on either side of a quote
const KINDS = { result: "reported result" };

export function provenance({ id, anchors }, view, closed) {
  const [title, body, box] = [h("h2", { id: "traced" }), h("div"), alertBox()];
  const dialog = h("dialog", { "aria-labelledby": "traced", click: ({ target, offsetX }) => target === dialog && offsetX < 0 && dialog.close() },
    h("header", {}, title, h("button", { click: () => dialog.close() }, "Close")), box, body);
  let wanted;

  function open(node) {
    wanted = node;
    fill(title, "Looking it up…");
    fill(body);
    if (!dialog.open) dialog.showModal();
    return guarded(box, async () => {
      const found = await api(`debates/${id}/nodes/${encodeURIComponent(node)}`);
      if (wanted !== node) return;
      fill(title, TITLES[found.node.label] ?? found.node.label);
      fill(body, !["Claim", "Debate"].includes(found.node.label) && h("p", {}, found.node.text),
        closed && found.claims.length > 0 && objectionForm(id, node, `Challenge this ${["Debate", "Conclusion"].includes(found.node.label) ? "conclusion" : "claim"}`),
        found.claims.length ? found.claims.map((one) => dossier(one, anchors.findIndex((top) => top.id === one.claim.id) + 1)) : h("p", {}, "No claim was made."));
    })();
  }

  const link = (node, content, kind) => h("a", {
    class: kind,
    href: `#/debates/${id}/${view}?node=${encodeURIComponent(node)}`,
    draggable: "false",
    "aria-haspopup": "dialog",
    click(event) {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      // The click that ends a selection is not a request.
      if (!event.detail || getSelection().isCollapsed) open(node);
    },
  }, content);

  return { dialog, open, link };
}

function dossier({ claim, statement, author, revises, passages, challenges, turns }, number) {
  const part = (heading, items) => items.length > 0 && [h("h4", {}, heading), h("ul", {}, items)];
  const [cited, ...more] = passages;
  return h("article", {},
    h("h3", {}, `${shortId(claim.id)}. ${statement}`),
    h("p", { class: "row soft" }, badge(claim.status), number > 0 && `[${number}] in the brief. `,
      `Made by the ${author.replace(":", " ")}${revises ? `, revising ${shortId(revises)}` : ""}.`,
      claim.side && ` It counts ${claim.side}.`, ` Entropy ${claim.entropy}.`),
    claim.reason && h("p", {}, `It is no anchor: ${claim.reason}.`),
    claim.prior && h("p", {}, "First argued in ", h("a", { href: `#/debates/${claim.prior.debate}` }, claim.prior.question)),
    h("h4", {}, "The quote in its source"), passage(cited),
    part("Conditions", claim.preconditions.map((one) =>
      h("li", {}, one.text, h("span", { class: "soft" }, ` (${one.cited ? "cited" : "assumed, in no source"}${one.essential ? "; the claim fails without it" : ""})`)))),
    more.length > 0 && h("details", {}, h("summary", {}, "The quotes for its limit and conditions"), more.map(passage)),
    part("Challenges and rulings", challenges.map((one) => h("li", {},
      h("p", {}, badge(one.caveat ? "caveat" : one.status), ` The ${one.role.replace(":", " ")}, on its ${one.check}: ${one.text}.`,
        one.ruling && [h("br"), `Ruling: ${one.ruling.replace(`: ${one.text}`, "")}.`]),
      one.passage && passage(one.passage)))) || h("p", {}, "It was not challenged."),
    h("details", {}, h("summary", {}, "Every turn on this claim"),
      h("ol", { class: "turns" }, turns.map((turn) => h("li", { value: turn.seq }, turn.text)))));
}

function passage(source) {
  const where = [
    source.speaker, source.title, source.publisher !== source.speaker && source.publisher, source.date ?? "undated",
    source.document, source.page && `p. ${source.page}`, source.locator, source.ocr && "read by OCR",
  ];
  // A source's own line breaks are often only the width of its page.
  const flowing = (text) => text.replace(/\s+/g, (gap) => (/\n\s*\n/.test(gap) ? "\n" : " "));
  const around = source.before !== null;
  return h("figure", {},
    h("blockquote", {},
      around && flowing(source.before.length >= MARGIN ? `…${source.before.replace(/^\S{0,30}\s/, "")}` : source.before),
      h("mark", {}, flowing(source.quote)),
      around && flowing(source.after.length >= MARGIN ? `${source.after.replace(/\s\S{0,30}$/, "")}…` : source.after)),
    h("figcaption", { class: "soft" }, where.filter(Boolean).join(", "),
      `. Kind: ${KINDS[source.kind] ?? source.kind}${source.second_hand ? ", second-hand" : ""}. Age grade ${source.grade}.`,
      source.superseded && h("strong", {}, around ? " This version has been superseded." : " Its source is no longer stored.")));
}
