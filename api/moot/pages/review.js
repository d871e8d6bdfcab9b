// Blind review, one item at a time: digits mark, Enter goes on.

import { api, download } from "./api.js";
import { alertBox, counted, field, fill, guarded, h } from "./dom.js";

const MARKS = {
  claim: ["sound", "outdated", "distorted case", "missing premise"],
  challenge: ["precise", "off target", "invalid"],
  brief: ["usable", "not usable"],
};
const ASKS = { claim: "Is its evidence sound?", challenge: "How good is the challenge?", brief: "Is it usable as it stands?" };

export async function reviewPage(page, { search, signal }) {
  const items = await api(`review/sample?${search}`, { signal });
  const [box, card, note] = [alertBox(), h("form", { tabindex: -1 }), h("p", { role: "status" })];
  const reviewer = h("input", { type: "text", maxlength: 1000, value: localStorage.getItem("reviewer") });
  // So that a reviewer can go on where they stopped. Nobody is shown another's marks.
  const place = (item) => `label/${reviewer.value.trim().toLowerCase()}/${item.id}`;
  const firstOpen = () => items.findIndex((item) => !localStorage.getItem(place(item)));
  let n;

  function show(next) {
    n = next < 0 ? items.length : next;
    const item = items[n];
    if (!item) return fill(card, h("p", {}, items.length ? "That was the last one." : "No debate closed in these days."));
    const given = localStorage.getItem(place(item))?.split(",") ?? [];
    fill(card, h("h2", {}, `${n + 1} of ${items.length}: a ${item.kind}`),
      h("p", { class: "soft" }, item.question),
      item.claim && h("p", {}, "Against: ", item.claim), h("p", {}, h("strong", {}, item.text)),
      item.quotes.map((quote) => h("blockquote", {}, quote)),
      item.conditions.map((condition) => h("p", {}, "Assumes: ", condition)),
      h("fieldset", {}, h("legend", {}, ASKS[item.kind]), MARKS[item.kind].map((mark, k) => h("label", { class: "choice" },
        h("input", { type: item.kind === "claim" ? "checkbox" : "radio", name: "marks", value: mark, checked: given.includes(mark) }),
        h("kbd", {}, String(k + 1)), mark))),
      h("div", { class: "row" }, h("button", { class: "main" }, "Save (Enter)"), move("Back (B)", -1), move("Skip (S)", 1)));
    card.focus();
  }
  const step = (by) => show(Math.min(Math.max(n + by, 0), items.length));
  const move = (label, by) => h("button", { type: "button", click: () => step(by) }, label);

  card.addEventListener("change", ({ target }) => {
    const [sound, ...defects] = card.querySelectorAll("[type=checkbox]");
    for (const other of target === sound ? defects : sound ? [sound] : []) other.checked = false;
  });
  card.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "enter" && event.target === card && items[n]) card.requestSubmit();
    else if (key === "b" || key === "s") step(key === "b" ? -1 : 1);
    else card.querySelectorAll("input")[key - 1]?.click();
  });
  card.addEventListener("submit", guarded(box, async () => {
    const [item, marks] = [items[n], new FormData(card).getAll("marks")];
    if (!reviewer.value.trim()) throw new Error("Give your name first.");
    if (!marks.length) throw new Error("Mark it, or skip it.");
    await api("review/labels", { json: { item: item.id, marks, reviewer: reviewer.value } });
    localStorage.setItem(place(item), marks);
    if (items[n] === item) step(1);
  }));
  reviewer.addEventListener("change", () => {
    localStorage.setItem("reviewer", reviewer.value);
    show(firstOpen());
  });
  const upload = guarded(box, async ({ target }) => {
    const body = new FormData();
    body.set("file", target.files[0]);
    body.set("reviewer", reviewer.value);
    target.value = "";
    fill(note, `Imported ${counted((await api("review/sheet", { method: "POST", body })).length, "label")}.`);
  });

  fill(page, h("div", { class: "narrow" }, h("h1", {}, "Review"),
    h("div", { class: "row end" }, field("Your name", reviewer, "grow"), h("a", { href: "#/dashboard" }, "Dashboard")), card, box,
    h("details", {}, h("summary", {}, "In a spreadsheet instead"), h("div", { class: "row end" },
      h("button", { click: guarded(box, () => download(`review/sheet?${search}`)) }, "Download as CSV"),
      field("Import its labels", h("input", { type: "file", accept: ".csv,.tsv", change: upload }))), note)));
  show(firstOpen());
  page.addEventListener("shown", () => (reviewer.value ? card : reviewer).focus());
}
