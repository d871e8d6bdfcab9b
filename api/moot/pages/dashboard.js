// What the reviews add up to.

import { api, session } from "./api.js";
import { alertBox, counted, fill, guarded, h } from "./dom.js";

const percent = (share) => `${Math.round(100 * share)}%`;
const table = (heading, columns, rows) => [h("h2", {}, heading), rows.length
  ? h("table", {}, h("thead", {}, h("tr", {}, columns.map((name) => h("th", {}, name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell ?? "–"))))))
  : h("p", { class: "soft" }, "Nothing yet.")];
const rates = (heading, name, rows) => table(heading, [name, "Share", "Labels"], rows.filter(({ of }) => of).map(({ name, count, of }) =>
  [name, [h("meter", { value: count / of, "aria-label": name }), ` ${percent(count / of)}`], `${count} of ${of}`]));

export async function dashboardPage(page, { signal, reload }) {
  const [board, box] = [await api("review/dashboard", { signal }), alertBox()];
  const train = guarded(box, () => api("review/heads", { method: "POST" }).then(reload));
  fill(page, h("div", { class: "narrow" }, h("h1", {}, "Dashboard"),
    h("p", {}, `${counted(board.labels - board.model_labelled, "label")} from ${counted(board.reviewers, "reviewer")}.`,
      board.model_labelled > 0 && ` ${board.model_labelled} more are model-labelled, and not shown.`),
    rates("Adoption: briefs usable as they stood", "Week of", board.adoption),
    rates("Defects of evidence", "Defect", board.defects),
    rates("Challenges", "Quality", board.challenges),
    table("Agreement between reviewers", ["On a", "Pairs", "Same label", "Kappa"],
      board.agreement.map(({ kind, pairs, same, kappa }) => [kind, pairs, percent(same), kappa])),
    table("Heads", ["Head", "Labels", "Held-back loss", "The default's", "In use"],
      board.heads.map((one) => [one.name, one.labels, one.loss, one.default_loss, one.used ? "yes" : "no"])),
    session.role !== "reader" && h("div", { class: "row" }, h("button", { click: train }, "Train the heads")), box));
}
