"""The Synthesizer. It sees the top anchors, never the question."""

import json
from collections.abc import Iterator, Sequence
from functools import partial

from moot_graph.moves.rules import VERBS
from moot_graph.state import Debate, Docket
from moot_graph.verdict import Outcome, outcome
from moot_orchestrator.hearing import actions, views
from moot_orchestrator.hearing.actions import MEASURE, PRESENT_STATE
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.steps import Step, View, Write

SYNTHESIS_TOKENS = 120
# The verbs that fit what the anchors say of their subject.
FITTING = {
    "good": ("adopt", "establish", "deploy", "fund", "allocate", "require", "retain"),
    "bad": ("suspend", "repeal"),
    "mixed": ("pilot",),
    "fact": ("revise",),
}
EXISTING = {"good": ("retain",), "bad": ("suspend", "repeal"), "mixed": ("revise",)}


def steps(debate: Debate) -> Iterator[Step]:
    result = outcome(debate)
    if result.verdict == "undecided":
        return
    top = [anchor.docket for anchor in result.top]
    news = _news(debate, result)
    verbs = _verbs(debate, news, top)
    favours = Motion.of(debate).favours
    findings = [{"label": actions.label(d, favours), "claim": d.claim.statement} for d in top]
    effects = [actions.field(n, docket, favours) for n, docket in enumerate(top, 1)]
    gap = "to ..." if Motion.of(debate).say.language == "en" else "..."
    form = {"policy": "...", **dict.fromkeys(effects, gap), "verb": "|".join(verbs)}
    slots = {"findings": findings, "form": json.dumps(form, separators=(",", ":"))}
    # Not `views.view`, which would offer its prompt the motion.
    view = View("hearing/synthesis", {**slots, "language": views.language(debate)})
    shape = schema(policy=str, **dict.fromkeys(effects, str), verb=verbs)
    read = partial(actions.conclude, debate, news, top)
    yield Write("synthesis", "synthesizer", view, shape, SYNTHESIS_TOKENS, read)


def _news(debate: Debate, result: Outcome) -> str:
    favours = Motion.of(debate).favours
    if not favours:
        return "fact"
    if result.verdict == "contested":
        return "mixed"
    return "good" if (result.verdict == "supported") == (favours > 0) else "bad"


def _verbs(debate: Debate, news: str, top: Sequence[Docket]) -> list[str]:
    configured = debate.open.rules.verbs
    recent = all(docket.quote.grade(debate.open.as_of) == "A" for docket in top)
    # A question of ending something says itself that the thing exists.
    exists = Motion.of(debate).favours < 0
    suited = (EXISTING if exists else FITTING)[news]
    fitting = [
        verb
        for verb in configured
        if (verb in suited or verb not in VERBS) and (exists or recent or verb not in PRESENT_STATE)
    ]
    # A weak model takes the first, so the plainest verb goes first.
    fitting.sort(key=lambda verb: (*suited, verb).index(verb))
    return fitting or [MEASURE if MEASURE in configured else configured[0]]
