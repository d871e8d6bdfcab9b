// Earlier debates, and the anchors that they left.

import { api } from "./api.js";
import { alertBox, badge, field, fill, guarded, h, oneAtATime, option } from "./dom.js";

const VERDICTS = ["supported", "refuted", "contested", "undecided"];
const STATUSES = ["queued", "running", "suspended", "stopped", "complete", "incomplete"];

export async function historyPage(page, { search, signal }) {
  const any = (values) => h("select", {}, option("", "Any"), values.map((value) => option(value)));
  const controls = { q: h("input", { type: "search", maxlength: 1000 }), verdict: any(VERDICTS), status: any(STATUSES) };
  for (const [name, control] of Object.entries(controls)) control.value = search.get(name) ?? "";
  const [box, list, anchors] = [alertBox(), h("ul", { class: "entries" }), h("section")];
  const [none, more] = [h("p", { role: "status" }), h("button", { hidden: true }, "Show older ones")];
  let filters;

  async function load() {
    const found = await api(`debates?${filters}`, { signal });
    if (!filters.has("cursor")) fill(list);
    list.append(...found.items.map(entry));
    fill(none, !list.firstChild && (filters.size ? "No question matches." : "Nothing has been argued yet."));
    more.hidden = !found.next;
    filters.set("cursor", found.next);
  }

  const find = oneAtATime(async () => {
    filters = new URLSearchParams(Object.entries(controls).map(([name, { value }]) => [name, value.trim()]).filter(([, value]) => value));
    history.replaceState(null, "", `#/history${filters.size ? `?${filters}` : ""}`);
    const q = filters.get("q");
    await load();
    const near = q ? await api(`anchors?${new URLSearchParams({ q, top: 5 })}`, { signal }) : [];
    fill(anchors, near.length > 0 && [h("h2", {}, "Anchors near this in meaning"), h("ul", { class: "entries" }, near.map(anchor))]);
  });

  more.addEventListener("click", guarded(box, load));
  const submit = guarded(box, find);
  for (const select of [controls.verdict, controls.status]) select.addEventListener("change", submit);
  fill(page, h("div", { class: "narrow" }, h("h1", {}, "History"),
    h("form", { class: "row end", role: "search", submit },
      field("Words of the question", controls.q, "grow"), field("Verdict", controls.verdict), field("Status", controls.status),
      h("button", { class: "main" }, "Search")),
    box, none, list, more, anchors));
  await submit();
}

const entry = (one) => h("li", {},
  h("a", { href: `#/debates/${one.id}` }, one.question),
  h("div", { class: "row soft" },
    one.newest && badge("superseded"), one.stale && badge("stale"),
    one.verdict && (one.newest || one.stale || one.status !== "complete" ? h("span", { class: "badge" }, one.verdict) : badge(one.verdict)),
    one.status !== "complete" && badge(one.status),
    one.newest && h("a", { href: `#/debates/${one.newest}` }, "Newest version"),
    [new Date(one.opened).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), one.protocol, one.collection,
      one.parent && "a new version"].filter(Boolean).join(" · ")));

const anchor = (one) => h("li", {},
  one.outdated && h("div", { class: "notice" }, h("strong", {}, one.outdated.headline), ` ${one.outdated.reasons.join(" ")}`),
  h("a", { href: `#/debates/${one.debate}/brief?node=${one.id}` }, one.text ?? one.evidence[0].quote),
  h("div", { class: "soft" }, `Counts ${one.side}: ${one.question}`));
