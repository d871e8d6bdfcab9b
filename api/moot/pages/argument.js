// The map with its replay, switching sources off, and the entropy plot.

import { api } from "./api.js";
import { badge, fill, guarded, h, oneAtATime, shortId } from "./dom.js";
import { ArgumentMap } from "./map.js";
import { confidencePlot, entropyPlot } from "./plots.js";

const PLAY_MS = 350;

export async function argumentView({ id, brief, active, tracer, signal, box, page }) {
  const get = (path) => api(`debates/${id}/${path}`, { signal });
  const map = new ArgumentMap(tracer.open, signal);
  const turns = [];
  const slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Replay, by turn" });
  const [play, place, caption] = [h("button", {}, "Replay"), h("span", { class: "soft" }), h("p")];
  const [outline, plot, switches, outcome] = [h("ul"), h("div"), h("div"), h("div", { role: "status" })];
  const off = new Set();
  let whole = await get("graph");
  let fallen = new Set();
  let timer = null;

  const draw = oneAtATime(async () => {
    const turn = turns.length ? slider.valueAsNumber : whole.turn;
    const now = turn >= whole.turn ? whole : await get(`graph?turn=${turn}`);
    map.show(whole, now, now === whole ? fallen : new Set());
    fill(place, `Turn ${turn} of ${Math.max(slider.max, whole.turn)}`);
    fill(caption, turns[turn]?.text);
    slider.ariaValueText = `Turn ${turn}: ${turns[turn]?.text ?? ""}`;
  });

  const suppose = oneAtATime(async () => {
    const result = off.size ? await get(`whatif?${new URLSearchParams([...off].map((name) => ["without", name]))}`) : null;
    fallen = new Set([...(result?.fallen ?? []), ...(result?.findings_lost ?? [])].map((one) => one.id));
    const names = (claims) => claims.map((claim) => shortId(claim.id)).join(", ");
    fill(outcome, result && h("div", { class: "notice" },
      !brief.outcome && result.verdict && h("p", {}, result.verdict === result.verdict_before
        ? [h("strong", {}, "The verdict holds: "), badge(result.verdict)]
        : [h("strong", {}, "The verdict changes "), "from ", badge(result.verdict_before), " to ", badge(result.verdict)]),
      result.choice !== result.choice_before && h("p", {}, result.choice ? `The choice becomes “${result.choice}”.` : "No option is chosen."),
      result.certainty && result.certainty !== result.certainty_before && h("p", {}, `The certainty becomes ${result.certainty}.`),
      h("p", {}, result.fallen.length ? `Anchors that fall: ${names(result.fallen)}.` : "No anchor falls.",
        result.reopened.length > 0 && ` To be examined again: ${names(result.reopened)}.`)));
    await draw();
  });

  function describe(courses) {
    const nodes = whole.nodes.filter((node) => !["Role", "Debate"].includes(node.label));
    fill(outline, nodes.map((node) => h("li", {},
      tracer.link(node.id, `${node.label.replace("MemoS", "S")}${node.properties.status ? ` (${node.properties.status})` : ""}: ${node.text}`))));
    fill(plot, entropyPlot(courses, tracer));
    const quotes = nodes.filter((node) => node.label === "Evidence").map((node) => node.properties);
    const sources = new Set(quotes.map((quote) => quote.origin ?? quote.publisher ?? quote.source));
    const toggle = (name) => guarded(box, ({ target }) => {
      target.checked ? off.delete(name) : off.add(name);
      return suppose();
    });
    fill(switches, [...sources].sort().map((name) =>
      h("label", { class: "choice" }, h("input", { type: "checkbox", checked: !off.has(name), change: toggle(name) }), name)));
  }

  const grow = oneAtATime(async () => {
    const before = JSON.stringify(whole.nodes.slice(1));
    if (turns.length - 1 > whole.turn) whole = await get("graph");
    if (JSON.stringify(whole.nodes.slice(1)) !== before) describe(await get("entropy"));
    await draw();
  });

  function pause() {
    clearInterval(timer);
    timer = null;
    fill(play, "Replay");
  }
  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.value === slider.max) slider.value = 0;
    fill(play, "Pause");
    timer = setInterval(guarded(box, () => {
      slider.stepUp();
      if (slider.value === slider.max) pause();
      return draw();
    }), PLAY_MS);
  });
  slider.addEventListener("input", guarded(box, () => {
    pause();
    return draw();
  }));
  signal.addEventListener("abort", pause);
  page.addEventListener("shown", guarded(box, draw));
  describe(await get("entropy"));

  return {
    onTurns(more) {
      const atEnd = slider.value === slider.max;
      more.forEach((turn) => turns.push(turn));
      slider.max = turns.length - 1;
      if (atEnd) slider.value = slider.max;
      guarded(box, grow)();
    },
    element: [
      h("div", { class: "replay" }, play, slider, place, caption),
      map.element,
      h("p", { class: "soft" }, "Each claim stands under its issue, beside its findings, conditions and challenges. A dashed line joins a revision or a shared finding. Select a box to trace it.",
        active && " The brief appears when the debate ends."),
      h("details", {}, h("summary", {}, "The map as a list"), outline),
      h("div", { class: "halves" },
        h("section", {}, h("h2", {}, brief.outcome ? "What rests on each source?" : "Does the verdict hold?"),
          h("fieldset", {}, h("legend", { class: "soft" }, "Switch a source off. No model is asked."), switches), outcome),
        h("section", {}, h("h2", {}, "Entropy by round"), plot),
        brief.details.confidence && h("section", {}, h("h2", {}, "Confidence by round"), confidencePlot(brief.details.confidence))),
    ],
  };
}
