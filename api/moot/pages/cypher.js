// The Cypher console.

import { api, session } from "./api.js";
import { alertBox, counted, field, fill, guarded, h, option } from "./dom.js";

const FIRST = "MATCH (d:Debate)-[:HAS_CLAIM]->(c:Claim {status: 'anchor'})\nRETURN d.question AS question, c.side AS side, c.text AS claim\nLIMIT 25";
const SHOWN = 1000;

export async function cypherPage(page, { signal }) {
  const saved = await api("queries", { signal });
  const reader = session.role === "reader";
  const choice = h("select", {}, !reader && option("", "Your own"), saved.map(({ name }) => option(name, name.replaceAll("_", " "))));
  const text = h("textarea", { class: "code", rows: 8, required: true, spellcheck: "false", readonly: reader });
  const [box, said, result, given] = [alertBox(), h("p", { role: "status" }), h("div"), h("div", { class: "row" })];
  const inputs = new Map();

  const names = () => [...new Set(Array.from(text.value.matchAll(/\$(\w+)/g), (match) => match[1]))];
  function parameters() {
    for (const name of names()) if (!inputs.has(name)) inputs.set(name, h("input", { type: "text" }));
    fill(given, names().map((name) => field(`$${name}, as text`, inputs.get(name), "grow")));
  }
  function chosen() {
    text.value = saved.find(({ name }) => name === choice.value)?.cypher ?? FIRST;
    parameters();
  }

  const submit = guarded(box, async () => {
    const json = { parameters: Object.fromEntries(names().map((name) => [name, inputs.get(name).value])) };
    fill(result);
    fill(said, "Running…");
    const asking = reader ? api(`queries/${choice.value}`, { json, signal }) : api("query", { json: { ...json, cypher: text.value }, signal });
    const { rows } = await asking.finally(() => fill(said));
    fill(said, counted(rows.length, "row"), rows.length > SHOWN && `, of which the first ${SHOWN} are shown`);
    const cell = (value) => h("td", {}, typeof value === "string" || value === null ? value : JSON.stringify(value));
    fill(result, rows.length > 0 && h("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": "Rows" }, h("table", {},
      h("thead", {}, h("tr", {}, Object.keys(rows[0]).map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, rows.slice(0, SHOWN).map((row) => h("tr", {}, Object.values(row).map(cell)))))));
  });

  const form = h("form", { submit }, h("div", { class: "row" }, field("Saved query", choice)), field("Cypher", text), given,
    h("div", { class: "row" }, h("button", { class: "main" }, "Run"), h("span", { class: "soft" }, "or Ctrl+Enter. Queries can only read.")));
  choice.addEventListener("change", chosen);
  text.addEventListener("input", parameters);
  text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
  chosen();
  fill(page, h("h1", {}, "Cypher"), form, box, said, result);
}
