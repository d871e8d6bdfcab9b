// The first page, and its documents.

import { api, call, session } from "./api.js";
import { alertBox, counted, field, fill, guarded, h, oneAtATime, option } from "./dom.js";
import { questionPart } from "./question-form.js";

const LISTED = 200;
const offered = (one) => option(one.name, `${one.name} (${counted(one.documents, "document")})`);

export async function startPage(page, { signal }) {
  if (session.role === "reader") {
    return fill(page, h("h1", {}, "Ask your documents"),
      h("p", {}, "Your token can read, but not start a debate. See the ", h("a", { href: "#/history" }, "history"), "."));
  }
  const documents = await documentsPart(signal);
  fill(page, h("div", { class: "narrow" },
    h("h1", {}, "Ask your documents"),
    h("p", {}, "Agents argue both sides from your documents alone. Every sentence of the brief leads back to a quote."),
    h("h2", {}, "1. Documents"), documents.element,
    h("h2", {}, "2. Question"), await questionPart(documents, signal)));
}

async function documentsPart(signal) {
  const known = await api("collections", { signal });
  const fresh = `Documents ${new Date().toLocaleString("sv").replaceAll(":", ".")}`;
  const choice = h("select", {}, option("", "A new collection"), known.map(offered));
  const newName = h("input", { type: "text", value: fresh, maxlength: 100 });
  const naming = field("Its name", newName, "grow");
  const name = () => choice.value || newName.value.trim() || fresh;
  const path = () => `collections/${encodeURIComponent(name())}/documents`;
  const followsFolder = () => /[/\\]/.test(choice.value);
  const [box, said, held] = [alertBox(), h("div", { role: "status" }), h("div")];

  const list = oneAtATime(async () => {
    const found = choice.value && !followsFolder() ? await api(`${path()}?limit=${LISTED}`, { signal }) : [];
    fill(held, found.length > 0 && h("details", { open: found.length <= 8 || held.firstChild?.open },
      h("summary", {}, `${found.length === LISTED ? "The first " : ""}${counted(found.length, "document")}`),
      h("table", {}, h("tbody", {}, found.map((one) => h("tr", {},
        h("td", {}, one.path, h("div", { class: "soft" }, described(one))),
        h("td", {}, h("button", { "aria-label": `Remove ${one.path}`, click: guarded(box, (event) => remove(one, event)) }, "Remove"))))))));
  });

  async function remove(one, event) {
    // A double-click's second half may land on the row that has moved up.
    if (event.detail > 1) return;
    if (!confirm(`Remove ${one.path} for good? Its text and its uploaded file are deleted. Briefs keep their quotes.`)) return;
    await call(`${path()}/${encodeURIComponent(one.path)}`, { method: "DELETE" });
    fill(said, h("p", {}, `Removed ${one.path}.`));
    await changed(choice.value);
  }

  async function changed(collection) {
    const now = await api(`collections/${encodeURIComponent(collection)}`, { signal });
    const old = [...choice.options].find((one) => one.value === collection);
    old ? old.replaceWith(offered(now)) : choice.append(offered(now));
    choice.value = collection;
    await chosen();
  }

  function chosen() {
    naming.hidden = Boolean(choice.value);
    drop.hidden = followsFolder();
    return list();
  }

  async function upload(files) {
    const body = new FormData();
    for (const file of files) body.append("files", file, file.name);
    fill(said, h("p", {}, `Reading ${counted(files.length, "file")}…`));
    const report = await api(`${path()}?new=${!choice.value}`, { method: "POST", body }).finally(() => fill(said));
    const notes = [
      ...Object.entries(report.skipped).map(([file, cause]) => `Skipped ${file}: ${cause}.`),
      ...Object.entries(report.duplicates).map(([copy, first]) => `${copy} repeats ${first}, so they count as one source.`),
      ...Object.entries(report.left_out).map(([file, what]) => `Left out of ${file}: ${what}.`),
      ...report.warnings,
    ];
    fill(said, h("p", {}, `Read ${counted(report.added, "new or edited document")}.`),
      notes.length > 0 && h("div", { class: "notice" }, notes.map((note) => h("p", {}, note))));
    await changed(report.collection);
  }

  let uploads = Promise.resolve();
  const take = (files) => files.length && (uploads = uploads.then(guarded(box, () => upload(files))));
  const picker = h("input", { type: "file", multiple: true, change: () => {
    take([...picker.files]);
    picker.value = "";
  } });
  const drop = h("label", {
    class: "drop",
    dragover: () => drop.classList.add("over"),
    dragleave: () => drop.classList.remove("over"),
    drop: (event) => {
      drop.classList.remove("over");
      take([...event.dataTransfer.files]);
    },
  }, h("strong", {}, "Drop files here"),
    h("span", { class: "soft" }, "Documents, scans, tables, e-mail or a ZIP of them. A sources.csv or a reference manager's export gives their publishers and dates."),
    picker);
  choice.addEventListener("change", guarded(box, chosen));
  return {
    element: [h("div", { class: "row end" }, field("Collection", choice, "grow"), naming), drop, said, box, held],
    async collection() {
      await uploads;
      if (!choice.value) throw new Error("Add some files first, or choose a collection.");
      return choice.value;
    },
  };
}

// Age and independence are judged by these, so the list says where each came from.
function described({ title, publisher, date, taken }) {
  const said = [taken.title && `“${title}”`, publisher ?? "no publisher", date ?? "undated"];
  const places = [...new Set(Object.values(taken))].map((place) =>
    `${Object.keys(taken).filter((field) => taken[field] === place).join(", ")} from ${place}`);
  return said.filter(Boolean).join(", ") + (places.length > 0 ? ` (${places.join("; ")})` : "");
}
