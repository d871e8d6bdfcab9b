// The form in which a person objects to a claim or a conclusion.

import { api, session } from "./api.js";
import { alertBox, field, guarded, h } from "./dom.js";

export function objectionForm(debate, node, label) {
  if (session.role === "reader") return null;
  const box = alertBox();
  const submit = guarded(box, async ({ target, submitter }) => {
    const body = new FormData(target);
    body.set("node", node);
    if (!body.get("document").name) body.delete("document");
    submitter.disabled = true;
    const next = await api(`debates/${debate}/objections`, { method: "POST", body }).finally(() => (submitter.disabled = false));
    location.hash = `#/debates/${next.id}`;
  });
  return h("details", { class: "objection" }, h("summary", {}, label), h("form", { submit },
    h("p", { class: "soft" }, "The other side tests your objection against the documents, in a new version of the brief."),
    field("What is wrong?", h("textarea", { name: "text", rows: 3, required: true, maxlength: 1000 })),
    h("div", { class: "row" },
      field("A document that shows it (optional)", h("input", { type: "file", name: "document" }), "grow"),
      field("Your name (optional)", h("input", { type: "text", name: "by", maxlength: 1000 }), "grow")),
    h("div", { class: "row" }, h("button", { class: "main" }, "Send the objection")), box));
}
