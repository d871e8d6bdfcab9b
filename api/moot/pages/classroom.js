// A person takes a role's seat. The conclusion is fetched only with their answer.

import { api } from "./api.js";
import { alertBox, field, fill, guarded, h } from "./dom.js";

const SEATS = {
  synthesizer: ["Pick the claims that you rely on", "Your recommendation"],
  skeptic: ["Pick the claims that should fall", "Your objection"],
};
const quoted = ({ quote, speaker, date, document }) =>
  h("blockquote", {}, `“${quote}” `, h("span", { class: "soft" }, [speaker, date ?? "undated", document].filter(Boolean).join(", ")));

export async function classroomPage(page, { parts, signal }) {
  const seat = Object.hasOwn(SEATS, parts[1]) ? parts[1] : "synthesizer";
  const { id, question, claims } = await api(`debates/${encodeURIComponent(parts[0])}/exercise?seat=${seat}`, { signal });
  const [box, result, text] = [alertBox(), h("section", { tabindex: -1 }), h("textarea", { rows: 4, required: true, maxlength: 1000 })];
  const submit = guarded(box, async ({ target }) => {
    const picked = new FormData(target).getAll("claims");
    if (!picked.length) throw new Error("Pick at least one claim.");
    const answer = await api(`debates/${id}/answers`, { json: { seat, claims: picked, text: text.value } });
    fill(result, h("h2", {}, "What you left out"),
      answer.omissions.length ? h("ul", {}, answer.omissions.map((one) => h("li", {}, one.text))) : h("p", {}, "Nothing was found missing."),
      h("h2", {}, "The debate's own answer"), h("p", {}, `Verdict: ${answer.verdict}. ${answer.recommendation ?? ""} `,
        h("a", { href: `#/debates/${id}` }, "Read the brief")));
    result.focus();
  });
  const card = (claim) => h("li", {},
    h("label", { class: "choice" }, h("input", { type: "checkbox", name: "claims", value: claim.id }),
      h("strong", {}, `${claim.id}, ${claim.side ?? "no side"}: ${claim.text}`)),
    [claim.evidence, ...claim.further].map((one) => quoted(one)),
    claim.conditions.map((one) => h("p", { class: "soft" }, `Assumes: ${one}`)),
    claim.challenges.map((one) => [h("p", {}, `Challenged: ${one.text}`), one.evidence && quoted(one.evidence)]));
  fill(page, h("div", { class: "narrow" }, h("h1", {}, question),
    h("nav", { class: "tabs", "aria-label": "Your seat" }, Object.keys(SEATS).map((name) =>
      h("a", { href: `#/classroom/${id}/${name}`, "aria-current": name === seat && "page" }, `As the ${name}`))),
    h("form", { submit }, h("fieldset", {}, h("legend", {}, SEATS[seat][0]), h("ul", { class: "entries" }, claims.map(card))),
      field(SEATS[seat][1], text), h("div", { class: "row" }, h("button", { class: "main" }, "Show what I left out")), box), result));
}
