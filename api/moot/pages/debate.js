// One debate: what can be done with it, and its brief, argument or transcript.

import { api, download, follow, session } from "./api.js";
import { argumentView } from "./argument.js";
import { briefView } from "./brief.js";
import { alertBox, badge, fill, guarded, h, option } from "./dom.js";
import { provenance } from "./provenance.js";
import { rulingForm } from "./ruling-form.js";

const FORMATS = {
  pdf: "PDF", docx: "Word", html: "HTML", md: "Markdown", json: "JSON", csv: "CSV",
  graphml: "GraphML", aif: "AIF", argdown: "Argdown", folder: "Folder (ZIP)",
};
const VIEWS = { brief: briefView, argument: argumentView, transcript: transcriptView };

export async function debatePage(page, { parts, search, signal, reload }) {
  const debate = await api(`debates/${encodeURIComponent(parts[0])}`, { signal });
  const { id } = debate;
  const active = ["queued", "running"].includes(debate.status);
  const view = Object.hasOwn(VIEWS, parts[1]) ? parts[1] : active ? "argument" : "brief";
  const brief = await api(`debates/${id}/brief`, { signal });
  const { outdated } = brief;
  const [box, status, tracer] = [alertBox(), h("span", { role: "status" }), provenance(brief, view, debate.closed)];
  const shown = await VIEWS[view]({ id, brief, active, tracer, signal, box, page });

  const act = (label, verb) => session.role !== "reader" && h("button", {
    click: guarded(box, async ({ target }) => {
      target.disabled = true;
      const next = await api(`debates/${id}/${verb}`, { method: "POST" }).finally(() => (target.disabled = false));
      if (next.id !== id) location.hash = `#/debates/${next.id}`;
      else if (!signal.aborted) await reload();
    }),
  }, label);
  const format = h("select", { "aria-label": "Format" }, Object.entries(FORMATS).map((pair) => option(...pair)));
  const save = guarded(box, () => download(`debates/${id}/export?format=${format.value}`));
  const link = (name) => h("a", { href: `#/debates/${id}/${name}`, "aria-current": name === view && "page" },
    name[0].toUpperCase() + name.slice(1));

  fill(status, badge(debate.status));
  fill(page, h("div", { class: view === "argument" ? null : "narrow" },
    h("h1", { lang: brief.language }, debate.question),
    outdated && h("div", { class: "notice" },
      h("p", { lang: brief.language }, h("strong", {}, outdated.headline)),
      h("ul", { lang: brief.language }, outdated.reasons.map((line) => h("li", {}, line))),
      outdated.newest ? h("a", { href: `#/debates/${outdated.newest}` }, "Open the newest version")
        : debate.closed && act("Argue what has changed", "refresh")),
    !["complete", "suspended"].includes(debate.status) && h("div", { class: "row" }, status,
      active ? act("Stop", "stop") : !debate.closed && act("Resume", "resume"),
      !active && h("span", { class: "soft" }, brief.warnings.at(-1)?.replace(/ Go on with .*/, ""))),
    debate.status === "suspended" && rulingForm(brief, reload),
    h("nav", { class: "tabs", "aria-label": "This debate" }, Object.keys(VIEWS).map(link),
      debate.closed && h("a", { href: `#/classroom/${id}` }, "Classroom"),
      h("div", { class: "row" }, format, h("button", { click: save }, "Export"))),
    box, shown.element), tracer.dialog);

  page.addEventListener("shown", guarded(box, async () => {
    if (search.has("node")) tracer.open(search.get("node"));
    await follow(id, (turns) => {
      if (active && turns.at(-1).seq >= debate.turns) fill(status, badge("running"));
      shown.onTurns?.(turns);
    }, signal);
    // Not from under a reader who has a quote open.
    if (active && tracer.dialog.open) tracer.dialog.addEventListener("close", reload, { signal });
    else if (active) await reload();
  }));
}

function transcriptView() {
  const element = h("ol", { class: "turns", start: 0 });
  return { element, onTurns: (turns) => turns.forEach((turn) => element.append(h("li", { class: turn.type }, turn.text))) };
}
