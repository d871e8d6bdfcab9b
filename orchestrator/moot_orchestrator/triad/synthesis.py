"""The Synthesizer. It sees the top anchors, never the question."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from moot_graph.moves import Action, Conclusion
from moot_graph.rules import VERBS
from moot_graph.state import Debate, Docket
from moot_graph.verdict import Outcome, outcome
from moot_knowledge import grounding
from moot_knowledge.tone import tone
from moot_knowledge.words import cue, names, stems
from moot_orchestrator.asking import schema
from moot_orchestrator.steps import Part, Refused, Step, View, Write
from moot_orchestrator.triad.motion import Motion

SYNTHESIS_TOKENS = 120
MODAL = cue(r"should|must|shall|ought|may|might|could|would|can|will")
MEASURE = "measure"
UNCOUNTED = re.compile(r"(?:s|ing|ism|trade|power|energy)$")
# The verbs that fit what the anchors say of their subject.
FITTING = {
    "good": ("adopt", "establish", "deploy", "fund", "allocate", "require", "retain"),
    "bad": ("suspend", "repeal"),
    "mixed": ("pilot",),
    "fact": ("revise",),
}
# A field's name starts the sentence that its phrase ends, which keeps a small model grammatical.
LEAD_INS = {"Benefit": "helps", "Harm": "threatens", "Finding": "tends"}
# A recommendation is not for the place, the year or the margin of the case that it learns from.
PARTICULARS = re.compile(r" (?:in (?:\w+ )?[A-Z]|(?:by|in) [$\d]).*")
# These take the subject to exist today, which an old source cannot show.
PRESENT_STATE = ("retain", "repeal")


def steps(debate: Debate) -> Iterator[Step]:
    result = outcome(debate)
    if result.verdict == "undecided":
        return
    top = [anchor.docket for anchor in result.top]
    news = _news(debate, result)
    verbs = _verbs(debate, news, top)
    favours = Motion.of(debate).favours
    findings = [
        Part("finding", {"n": n, "label": _label(docket, favours), "claim": docket.claim.statement})
        for n, docket in enumerate(top, 1)
    ]
    effects = [_field(n, docket, favours) for n, docket in enumerate(top, 1)]
    form = {"policy": "...", **dict.fromkeys(effects, "to ..."), "verb": "|".join(verbs)}
    ask = Part("synthesis", {"form": json.dumps(form, separators=(",", ":"))})
    view = View(Part("synthesis_system", {}), [*findings, ask])
    shape = schema(policy=str, **dict.fromkeys(effects, str), verb=verbs)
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


def _field(n: int, docket: Docket, favours: int) -> str:
    return f"{LEAD_INS[_label(docket, favours)]}_{n}"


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
    favours, verb = Motion.of(debate).favours, reply.verb
    # The Synthesizer may arrive at the question's own words without having seen them.
    policy = _phrase("policy", reply.policy, " ".join(map(_said, top)), debate.open.question)
    effect, labelled = {}, defaultdict(list)
    for n, docket in enumerate(top, 1):
        label = _label(docket, favours)
        effect[docket.id] = _effect(docket, label, getattr(reply, _field(n, docket, favours)))
        labelled[label].append(effect[docket.id])
    gains, harms, facts = (
        _joined(labelled[label], "or" if label == "Harm" else "and") for label in LEAD_INS
    )
    named = _with_article(policy, "the" if verb in PRESENT_STATE else "")
    if news == "fact":
        what = f"any plan for {named} to allow for its potential to {facts}"
    elif news == "bad":
        what = f"{'any plan for ' * (verb not in PRESENT_STATE)}{named}, so as not to {harms}"
    else:
        what = f"{named} to {gains}" + (f", with safeguards so as not to {harms}" if harms else "")
    actions = [Action(verb=verb, text=f"{verb.capitalize()} {what}", anchors=tuple(effect))]
    if MEASURE in debate.open.rules.verbs and verb != MEASURE:
        actions.append(_measure(top, effect, _with_article(policy, "the")))
    return Conclusion(actions=tuple(actions))


def _measure(top: Sequence[Docket], effect: Mapping[str, str], policy: str) -> Action:
    """What the anchors leave most in doubt: a result's cause, or else what nobody measured."""
    uncaused = [d for d in top if d.kind == "result" and grounding.only_sequence(d.quote.text)]
    unmeasured = [docket for docket in top if docket.kind != "result"]
    doubted = uncaused or unmeasured or top
    why = (
        ", apart from other causes" if uncaused else ", which no anchor reports" * bool(unmeasured)
    )
    does = "do" if policy.endswith("s") else "does"
    effects = _joined([effect[docket.id] for docket in doubted], "and")
    text = f"how far {policy} {does} {effects}{why}"
    return Action(verb=MEASURE, text=f"Measure {text}", anchors=tuple(d.id for d in doubted))


def _joined(phrases: Sequence[str], conjunction: str) -> str:
    *first, last = dict.fromkeys(phrases) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def _said(docket: Docket) -> str:
    return f"{docket.claim.statement} {docket.quote.text}"


def _effect(docket: Docket, label: str, text: str) -> str:
    """A phrase that strays from its own anchor is replaced by a plain pointer to it."""
    plain = f"bring the stated {'effect' if label == 'Finding' else label.lower()}"
    try:
        to, _, text = _phrase("effect", PARTICULARS.sub("", text), _said(docket), "").partition(" ")
    except Refused:
        return plain
    words = stems(text.partition(" ")[2])  # the verb is the Synthesizer's own
    close = 2 * len(words & stems(_said(docket))) >= len(words) > 0
    turned = tone(text) == {"Benefit": -1, "Harm": 1}.get(label)
    return text if to == "to" and close and not turned else plain


def _phrase(name: str, text: str, said: str, question: str) -> str:
    """`text` if it adds nothing to what the anchors `said`."""
    words = text.strip(" .").split()
    # Capitals stay only on what the anchors write as a name.
    common = stems(" ".join(re.findall(r"\b[a-z]+", f"{said} {question}")))
    named = set(" ".join(names(said)).split())
    text = " ".join(
        word.lower()
        if (word.istitle() and stems(word) <= common) or (n == 0 and word not in named)
        else word
        for n, word in enumerate(words)
    )
    if modal := MODAL.search(text):
        raise Refused(f'{name} uses the modal verb "{modal[0]}"')
    for flaw in grounding.inventions(text, said, question):
        raise Refused(str(flaw))
    if not stems(text) & stems(f"{said} {question}"):
        raise Refused(f"{name} does not use the findings' words")
    return text


def _with_article(policy: str, article: str) -> str:
    bare = re.sub(r"^(?:an?|the) ", "", policy)
    if article or UNCOUNTED.search(bare):
        return f"{article} {bare}".strip()
    return f"{'an' if bare[0] in 'aeiou' else 'a'} {bare}"
