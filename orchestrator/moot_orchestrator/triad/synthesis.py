"""The Synthesizer. It sees the top anchors, never the question."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from moot_graph.moves import Action, Conclusion
from moot_graph.rules import VERBS
from moot_graph.state import Debate, Docket
from moot_graph.verdict import Outcome, outcome
from moot_knowledge import grounding
from moot_knowledge.words import cue, stems
from moot_orchestrator.asking import schema
from moot_orchestrator.steps import Part, Refused, Step, View, Write
from moot_orchestrator.triad.motion import Motion

SYNTHESIS_TOKENS = 120
MODAL = cue(r"should|must|shall|ought|may|might|could|would|can|will")
MEASURE = "measure"
# The verbs that fit what the anchors say of their subject.
FITTING = {
    "good": ("adopt", "establish", "deploy", "fund", "allocate", "require", "retain"),
    "bad": ("suspend", "revise", "repeal"),
    "mixed": ("pilot",),
    "fact": ("revise", "pilot"),
}
AIMS = {
    "good": "Recommend the policy that the findings are about, naming it and its benefit.",
    "bad": "Recommend against the policy that the findings are about, naming it and its harm.",
    "mixed": "Recommend a trial of the policy that the findings are about: name it, its benefit, "
    "and the harm to guard against.",
    "fact": "Recommend how plans take the findings into account.",
}
# These take the subject to exist today, which an old source cannot show.
PRESENT_STATE = ("retain", "repeal")


def steps(debate: Debate) -> Iterator[Step]:
    result = outcome(debate)
    if result.verdict == "undecided":
        return
    top = [anchor.docket for anchor in result.top]
    favours, news = Motion.of(debate).favours, _news(debate, result)
    verbs = _verbs(debate, news, top)
    findings = [
        Part("finding", {"n": n, "side": _side(d, favours), "kind": d.kind, "claim": d.claim.statement})
        for n, d in enumerate(top, 1)
    ]
    ask = Part("synthesis", {"aim": AIMS[news], "verbs": "|".join(verbs)})
    literal: Any = Literal
    cites = Annotated[list[literal[tuple(range(1, len(top) + 1))]], Field(min_length=1, max_length=3)]  # type: ignore[valid-type]
    shape = schema(verb=verbs, what=str, cites=cites, measure=str)
    view = View(Part("synthesis_system", {}), [*findings, ask])
    yield Write("synthesis", "synthesizer", view, shape, SYNTHESIS_TOKENS, partial(_read, debate, top))


def _news(debate: Debate, result: Outcome) -> str:
    favours = Motion.of(debate).favours
    if not favours:
        return "fact"
    if result.verdict == "contested":
        return "mixed"
    return "good" if (result.verdict == "supported") == (favours > 0) else "bad"


def _side(docket: Docket, favours: int) -> str:
    if not favours:
        return "finding"
    return "benefit" if (docket.side == "for") == (favours > 0) else "harm"


def _verbs(debate: Debate, news: str, top: Sequence[Docket]) -> list[str]:
    configured = debate.open.rules.verbs
    recent = all(docket.quote.grade(debate.open.as_of) == "A" for docket in top)
    fitting = [
        verb
        for verb in configured
        if (verb in FITTING[news] or verb not in VERBS) and (recent or verb not in PRESENT_STATE)
    ]
    return fitting or [MEASURE if MEASURE in configured else configured[0]]


def _read(debate: Debate, top: Sequence[Docket], reply: Any) -> Conclusion:
    cited = [top[n - 1] for n in dict.fromkeys(reply.cites)]
    actions = [_action(reply.verb, reply.what, cited, top)]
    if MEASURE in debate.open.rules.verbs and reply.verb != MEASURE:
        actions.append(_action(MEASURE, reply.measure, [], top))
    return Conclusion(actions=tuple(actions))


def _action(verb: str, what: str, cited: Sequence[Docket], top: Sequence[Docket]) -> Action:
    what = re.sub(rf"^(?:{re.escape(verb)}|track)\w*\s+", "", " ".join(what.split()), flags=re.I)
    said = " ".join(f"{docket.claim.statement} {docket.quote.text}" for docket in top)
    if modal := MODAL.search(what):
        raise Refused(f'it uses the modal verb "{modal[0]}"')
    for flaw in grounding.inventions(what, said, "", said):
        raise Refused(str(flaw))
    # An action cites what it draws its words from, whatever else the model listed.
    drawn = [d for d in top if stems(what) & stems(f"{d.claim.statement} {d.quote.text}")]
    if not drawn:
        raise Refused("it does not use the findings' words")
    first = what.split()[0]
    if first.istitle() and not re.search(rf"\w {re.escape(first)}", said):
        what = what[0].lower() + what[1:]
    text = f"{verb.capitalize()} {what.rstrip('.')}"
    return Action(verb=verb, text=text, anchors=tuple(docket.id for docket in drawn))
