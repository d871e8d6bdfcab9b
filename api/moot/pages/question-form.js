// The form that starts a debate, with each protocol's own fields.

import { api } from "./api.js";
import { alertBox, field, fill, guarded, h, option } from "./dom.js";

const KINDS = {
  triad: ["Argue a question", "Should we adopt this policy?"],
  check: ["Check a statement", "The levy cut litter."],
  council: ["Council: decide under red lines", "Should we install the spare motor?"],
  panel: ["Panel: hear several outlooks", "Should we adopt this policy?"],
  review: ["Review: find a root cause", "Why did line L2 stop on 2026-11-17?"],
};
const MODES = { panel: "Panel", adversarial: "Adversarial", socratic: "Socratic", "devils-advocate": "Devil's advocate" };
const SEATS = { socratic: ["defender", "questioner"], "devils-advocate": ["advocate"] };
const lines = ({ value }) => value.split("\n").map((line) => line.trim()).filter((line) => line && !line.startsWith("# "));

export async function questionPart(documents, signal) {
  const kind = h("select", {}, Object.entries(KINDS).map(([name, [label]]) => option(name, label)));
  const text = h("textarea", { rows: 2, maxlength: 1000, required: true, placeholder: KINDS.triad[1] });
  const rounds = h("input", { type: "number", min: 1, max: 200 });
  const depth = h("select", {}, option("", "As the model allows"), option("quick", "Quick"), option("thorough", "Thorough"));
  const [box, more, start] = [alertBox(), h("div"), h("button", { class: "main" }, "Start")];
  const own = {
    triad: triadFields(),
    council: councilFields(),
    panel: await panelFields(signal).catch((error) => ({ element: h("p", { class: "alert" }, error.message) })),
    review: { element: h("p", { class: "soft" }, "A review reads the MCP servers in this server's settings, and no documents."), withoutDocuments: true },
  };
  kind.addEventListener("change", () => {
    text.placeholder = KINDS[kind.value][1];
    fill(more, own[kind.value]?.element);
  });
  fill(more, own.triad.element);
  async function ask() {
    const json = {
      question: text.value,
      protocol: kind.value,
      collection: own[kind.value]?.withoutDocuments ? null : await documents.collection(),
      depth: depth.value || null,
      rounds: rounds.valueAsNumber || null,
      ...own[kind.value]?.given?.(),
    };
    location.hash = `#/debates/${(await api("debates", { json })).id}`;
  }
  const submit = guarded(box, () => {
    start.disabled = true;
    return ask().finally(() => (start.disabled = false));
  });
  return h("form", { submit }, field("Question or statement", text),
    h("div", { class: "row end" }, field("What to do", kind), field("Depth", depth), field("Rounds at most", rounds)), more,
    h("div", { class: "row" }, start), box);
}

function triadFields() {
  const [issues, options] = [h("textarea", { rows: 3 }), h("textarea", { rows: 3 })];
  const given = (box) => (lines(box).length ? lines(box) : null);
  return {
    element: h("details", {}, h("summary", {}, "Your own issues and options"), h("div", { class: "row" },
      field("Issues that it must answer, one on each line", issues, "grow"), field("Options to choose from, one on each line", options, "grow"))),
    given: () => ({ issues: given(issues), options: given(options) }),
  };
}

function councilFields() {
  const [plans, rules] = [h("textarea", { rows: 3 }), h("textarea", { rows: 3 })];
  return {
    element: h("div", { class: "row" },
      field("Red lines, one on each line", rules, "grow"), field("Rival plans, if any, one on each line", plans, "grow")),
    given: () => ({ plans: lines(plans), red_lines: lines(rules) }),
  };
}

async function panelFields(signal) {
  const names = (await api("personas", { signal })).map(({ name }) => name);
  const mode = h("select", {}, Object.entries(MODES).map((pair) => option(...pair)));
  const seats = h("span", { class: "row" });
  const boxes = (legend) => h("fieldset", {}, h("legend", {}, legend), h("div", { class: "row" },
    names.map((value) => h("label", { class: "choice" }, h("input", { type: "checkbox", value }), value))));
  const ticked = (set) => [...set.querySelectorAll(":checked")].map(({ value }) => value);
  const [personas, colleagues] = [boxes("Personas (none: chosen for the question)"), boxes("Colleagues to ask")];
  mode.addEventListener("change", () => fill(seats, (SEATS[mode.value] ?? []).map((name) =>
    field(`The ${name}`, h("select", { name }, option("", "Anyone"), names.map((one) => option(one)))))));
  return {
    element: [h("div", { class: "row" }, field("Mode", mode), seats), personas, colleagues],
    given: () => ({
      mode: mode.value,
      personas: ticked(personas),
      colleagues: ticked(colleagues),
      ...Object.fromEntries([...seats.querySelectorAll("select")].map(({ name, value }) => [name, value || null])),
    }),
  };
}
