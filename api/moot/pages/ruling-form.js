// The form in which a person decides an escalated council.

import { api, session } from "./api.js";
import { alertBox, field, guarded, h, option } from "./dom.js";

export function rulingForm({ id, details }, reload) {
  if (session.role === "reader") return h("p", { class: "notice" }, "This awaits an analyst's ruling.");
  const plans = details.plans.filter((plan) => !plan.vetoed);
  const choice = h("select", { required: true }, option("", "Choose…"),
    plans.map(({ number, text }) => option(number, `Approve plan ${number}: ${text}`)), option(0, "Reject: do nothing for now"));
  const by = h("input", { type: "text", required: true, maxlength: 1000 });
  const [reason, box] = [h("textarea", { rows: 2, required: true, maxlength: 1000 }), alertBox()];
  const submit = guarded(box, async () => {
    const plan = Number(choice.value) || null;
    await api(`debates/${id}/ruling`, { json: { approve: plan !== null, plan, by: by.value, reason: reason.value } });
    await reload();
  });
  return h("form", { class: "notice", submit },
    h("p", {}, h("strong", {}, "This awaits a person's ruling."), " Read the paper below first. A ruling is final."),
    h("div", { class: "row" }, field("Ruling", choice, "grow"), field("Your name", by, "grow")), field("Reason", reason),
    h("div", { class: "row" }, h("button", { class: "main" }, "Record the ruling")), box);
}
