"""The Synthesizer. It sees the top anchors, never the question."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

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
LEAD_IN = re.compile(r"^(?:to|track|monitor|measure|implement|introduce) ", re.IGNORECASE)
# The verbs that fit what the anchors say of their subject.
FITTING = {
    "good": ("adopt", "establish", "deploy", "fund", "allocate", "require", "retain"),
    "bad": ("suspend", "repeal"),
    "mixed": ("pilot",),
    "fact": ("revise",),
}
# The fields of the reply. Each name is the start of the phrase that fills it.
FIELDS = {
    "policy": "<name>",
    "in_order_to": "<do what>",
    "guard_against": "<what>",
    "allow_for": "<what effect>",
    "track": "<which outcomes>",
}
PHRASE_OF = {"Benefit": "in_order_to", "Harm": "guard_against", "Finding": "allow_for"}
# These take the subject to exist today, which an old source cannot show.
PRESENT_STATE = ("retain", "repeal")


def steps(debate: Debate) -> Iterator[Step]:
    result = outcome(debate)
    if result.verdict == "undecided":
        return
    top = [anchor.docket for anchor in result.top]
    news = _news(debate, result)
    verbs = _verbs(debate, news, top)
    labels = {docket.id: _label(docket, Motion.of(debate).favours) for docket in top}
    needed = {"policy", "track", *(PHRASE_OF[label] for label in labels.values())}
    form = {name: FIELDS[name] for name in FIELDS if name in needed} | {"verb": "|".join(verbs)}
    findings = [Part("finding", {"side": labels[d.id], "claim": d.claim.statement}) for d in top]
    ask = Part("synthesis", {"form": json.dumps(form, separators=(",", ":"))})
    view = View(Part("synthesis_system", {}), [*findings, ask])
    shape = schema(**dict.fromkeys(form, str) | {"verb": verbs})
    read = partial(_read, debate, news, top)
    yield Write("synthesis", "synthesizer", view, shape, SYNTHESIS_TOKENS, read)


def _news(debate: Debate, result: Outcome) -> str:
    favours = Motion.of(debate).favours
    if not favours:
        return "fact"
    if result.verdict == "contested":
        return "mixed"
    return "good" if (result.verdict == "supported") == (favours > 0) else "bad"


def _label(docket: Docket, favours: int) -> str:
    if not favours:
        return "Finding"
    return "Benefit" if (docket.side == "for") == (favours > 0) else "Harm"


def _verbs(debate: Debate, news: str, top: Sequence[Docket]) -> list[str]:
    configured = debate.open.rules.verbs
    recent = all(docket.quote.grade(debate.open.as_of) == "A" for docket in top)
    fitting = [
        verb
        for verb in configured
        if (verb in FITTING[news] or verb not in VERBS) and (recent or verb not in PRESENT_STATE)
    ]
    # A weak model takes the first, so the plainest verb goes first.
    fitting.sort(key=lambda verb: (*FITTING[news], verb).index(verb))
    return fitting or [MEASURE if MEASURE in configured else configured[0]]


def _read(debate: Debate, news: str, top: Sequence[Docket], reply: Any) -> Conclusion:
    """The model gives the phrases. Code joins them, so the action cannot turn the verdict round."""
    said = " ".join(f"{docket.claim.statement} {docket.quote.text}" for docket in top)
    # The Synthesizer may arrive at the question's own words without having seen them.
    known = stems(f"{said} {debate.open.question}")
    phrase = {name: _phrase(name, text, said, known) for name, text in reply if name != "verb"}
    verb, policy = reply.verb, phrase["policy"]
    aim, harm = phrase.get("in_order_to"), phrase.get("guard_against")
    if news == "fact":
        what = f"any plan for {policy} to allow for {phrase['allow_for']}"
    elif news == "bad":
        what = f"{'any plan for ' * (verb not in PRESENT_STATE)}{policy}, to avoid {harm}"
    else:
        what = f"{policy} to {aim}" + (f", with safeguards against {harm}" if harm else "")
    anchors = tuple(docket.id for docket in top)
    actions = [Action(verb=verb, text=f"{verb.capitalize()} {what}", anchors=anchors)]
    if MEASURE in debate.open.rules.verbs and verb != MEASURE:
        tracked = stems(phrase["track"])
        drawn = tuple(d.id for d in top if tracked & stems(f"{d.claim.statement} {d.quote.text}"))
        text = f"Measure {phrase['track']}"
        actions.append(Action(verb=MEASURE, text=text, anchors=drawn or anchors))
    return Conclusion(actions=tuple(actions))


def _phrase(name: str, text: str, said: str, known: set[str]) -> str:
    """`text` if it adds nothing to what the anchors `said`."""
    text = re.sub(LEAD_IN, "", " ".join(text.split()).rstrip("."))
    if modal := MODAL.search(text):
        raise Refused(f'{name} uses the modal verb "{modal[0]}"')
    for flaw in grounding.inventions(text, said, ""):
        raise Refused(str(flaw))
    if not stems(text) & known:
        raise Refused(f"{name} does not use the findings' words")
    first = text.split()[0]
    is_name = re.search(rf"\w {re.escape(first)}\b", said)
    return text[0].lower() + text[1:] if first.istitle() and not is_name else text
