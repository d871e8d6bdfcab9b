// The panel that shows what stands behind a node.

import { api } from "./api.js";
import { alertBox, badge, fill, guarded, h, shortId } from "./dom.js";
import { objectionForm } from "./objection-form.js";

const TITLES = {
  Debate: "Behind the verdict", Conclusion: "Behind this action", Claim: "Behind this claim",
  Evidence: "Where this quote is used", Precondition: "The claim with this condition",
  Challenge: "The challenged claim", MemoSentence: "Behind this sentence", Finding: "This finding",
  Issue: "The findings on this issue", Option: "The findings on this option",
};
const OBJECTED = { Debate: "conclusion", Conclusion: "conclusion", MemoSentence: "sentence", Finding: "finding", Issue: "answer", Option: "answer" };
const STANDINGS = { stands: "stands", context: "not weighed", open: "not examined", rejected: "rejected" };
const REPLIES = { hold: "answered", revise: "narrowed it", concede: "conceded" };
const ended = (text) => (/[\p{L}\p{N})]$/u.test(text) ? `${text}.` : text);
const MARGIN = 300; // characters that the server gives on either side of a quote
const KINDS = { result: "reported result", provision: "binding text" };

export function provenance({ id, anchors, options }, view, closed) {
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
      const shown = new Set(found.findings.flatMap((one) => one.passages.map(place)));
      fill(body, !["Claim", "Debate", "Finding"].includes(found.node.label) && h("p", {}, found.node.text),
        found.node.properties.inference && h("p", { class: "soft" }, "This is moot's own inference. No source says it, and these are its premises."),
        closed && found.claims.length > 0 && objectionForm(id, node, `Challenge this ${OBJECTED[found.node.label] ?? "claim"}`),
        found.findings.map((one) => exhibit(one, options)),
        found.claims.map((one) => dossier(one, anchors.findIndex((top) => top.id === one.claim.id) + 1, shown)),
        found.claims.length === 0 && h("p", { class: "soft" }, "No claim was made."));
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

const place = ({ fingerprint, start }) => `${fingerprint} ${start}`;

function exhibit({ finding, passages }, options) {
  const option = options.find((one) => one.id === finding.option);
  const facts = [
    finding.study, finding.design, finding.size, finding.place, finding.period, finding.no_effect && "no effect found",
    finding.bearing !== "direct" && finding.bearing, finding.interested && "an interested source", finding.second_hand && "second-hand",
  ].filter(Boolean);
  return h("article", {},
    h("h3", {}, `Finding ${shortId(finding.id)}`, passages.every(({ quote }) => !quote.startsWith(finding.text)) && `: ${finding.text}`),
    h("p", { class: "row soft" }, h("span", { class: `badge ${finding.status}` }, STANDINGS[finding.status]),
      finding.side && `It counts ${finding.side}${option ? ` “${option.text}”` : ""}. `, facts.length > 0 && `(${facts.join("; ")})`),
    finding.reason && h("p", {}, `It was rejected: ${ended(finding.reason)}`),
    passages.map(passage));
}

// The quotes in `shown` already stand above, with their findings.
function dossier({ claim, statement, author, revises, passages, challenges, turns }, number, shown) {
  const part = (heading, items) => items.length > 0 && [h("h4", {}, heading), h("ul", {}, items)];
  const cited = passages.slice(0, claim.evidence.length).filter((one) => !shown.has(place(one)));
  const more = passages.slice(claim.evidence.length);
  const who = author.replace(":", " ");
  return h("article", {},
    h("h3", {}, `Claim ${shortId(claim.id)}: ${statement}`),
    h("p", { class: "row soft" }, badge(claim.status), number > 0 && `Anchor ${number} of the brief. `,
      `Made by the ${who}${revises ? `, narrowing ${shortId(revises)}` : ""}.`,
      claim.side && ` It counts ${claim.side}.`, ` Entropy ${claim.entropy}.`),
    claim.reason && h("p", {}, `It is no anchor: ${ended(claim.reason)}`),
    claim.prior && h("p", {}, "First argued in ", h("a", { href: `#/debates/${claim.prior.debate}` }, claim.prior.question)),
    cited.length > 0 && [h("h4", {}, cited.length > 1 ? "The quotes in their sources" : "The quote in its source"), cited.map(passage)],
    part("Conditions", claim.preconditions.map((one) =>
      h("li", {}, one.text, h("span", { class: "soft" }, ` (${one.cited ? "cited" : "assumed, in no source"}${one.essential ? "; the claim fails without it" : ""})`)))),
    more.length > 0 && h("details", {}, h("summary", {}, "The quotes for its limit and conditions"), more.map(passage)),
    part("Challenges and rulings", challenges.map((one) => h("li", {},
      h("p", {}, badge(one.caveat ? "caveat" : one.status), ` The ${one.role.replace(":", " ")}, on its ${one.check}: ${ended(one.text)}`,
        one.ruling && [h("br"), `Ruling: ${ended(one.ruling.replace(`: ${one.text}`, ""))}`]),
      one.passage && passage(one.passage)))) || h("p", {}, revises ? "It was not challenged again." : "It was not challenged."),
    claim.reply?.text && h("p", {}, `The ${who} ${REPLIES[claim.reply.position]}: ${claim.reply.text}`),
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
    source.caption && h("p", {}, h("em", {}, source.caption)),
    h("blockquote", {},
      around && flowing(source.before.length >= MARGIN ? `…${source.before.replace(/^\S{0,30}\s/, "")}` : source.before),
      h("mark", {}, flowing(source.quote)),
      around && flowing(source.after.length >= MARGIN ? `${source.after.replace(/\s\S{0,30}$/, "")}…` : source.after)),
    h("figcaption", { class: "soft" }, where.filter(Boolean).join(", "),
      source.kind && `. Kind: ${KINDS[source.kind] ?? source.kind}`, source.second_hand && ", second-hand", `. Age grade ${source.grade}.`,
      source.superseded && h("strong", {}, around ? " This version has been superseded." : " Its source is no longer stored.")));
}
