"""The other side sets a passage against a claim, and the referee says whether it tells."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Challenge, Claim, Cleared, Judgment, Retrieval, Ruling, Several
from moot_graph.moves.notes import Note
from moot_graph.moves.payload import Hit
from moot_graph.state import Debate, Docket
from moot_graph.weighing import frame_of
from moot_knowledge.proof.sentence import faults
from moot_orchestrator import verifying
from moot_orchestrator.hearing import depth, exhibits, findings, shelf
from moot_orchestrator.hearing.quick import hypotheses, objections
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Decide, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

# A reading whose chance is under FIRM falls to a contrary one whose chance is CLEARER higher.
FIRM, CLEARER = 0.6, 0.1
LIKELY = 0.8  # the search's score for a passage that may limit a claim
OVERRULED = "a clearer passage says the contrary"
LACKING = "its quote does not give the statement's figure"
# Neither a year nor part of a name. A "%" left behind would pass for any bare figure's unit.
FIGURE = re.compile(r"(?<![\w.,-])[$€£]?(?!\d{4}\b)\d[\d.,]*(?: ?%)?")
NOTES = {
    "case": "no passage was found to tell against it",
    "preconditions": "no passage was found to limit it",
    "logic": "it goes no further than its quote",
}


def steps(debate: Debate, claims: Sequence[Claim]) -> Agenda:
    dockets = [debate.claims[claim.id] for claim in claims]
    for docket in dockets:
        yield from verifying.support(debate, docket, _lacking(debate, docket))
    sound = [docket for docket in dockets if debate.move(f"{docket.id}/source", Cleared)]
    for docket in sound:
        yield Look(f"{docket.id}/doubts", docket.examiner, partial(_doubts, debate, docket))
    offered = _likeliest(debate, sound)
    for docket in sound:
        for n, quote in enumerate(exhibits.against(debate, docket.claim), 1):
            yield from objections.steps(debate, docket, f"E{n}", quote, denial=True)
        if doubt := offered.get(docket.id):
            yield from objections.steps(
                debate, docket, "Q1", doubt.quote, grounds=_grounds(debate, docket, doubt)
            )
    # Studies of what something does may differ, but a fact is so or not.
    if frame_of(debate).genre == "fact":
        # The clearest first, so that nothing falls to a reading which has itself fallen.
        for docket in sorted(sound, key=lambda one: -_sureness(debate, one)):
            yield from _outread(debate, docket, sound)
    for docket in dockets:
        key = f"{docket.id}/judged"
        if key not in debate.turns and _was_heard(debate, docket):
            yield Decide(key, REFEREE, Several(moves=_judgments(debate, docket)))
        if key in debate.turns and docket in sound and (cleared := tuple(_cleared(debate, docket))):
            yield Decide(f"{docket.id}/cleared", docket.examiner, Several(moves=cleared))


def _lacking(debate: Debate, docket: Docket) -> str | None:
    """A figure that a quote would need, to bear out a statement of fact that gives one."""
    frame, finding = frame_of(debate), debate.findings[docket.claim.findings[0]]
    issue = next((one for one in frame.issues if one.id == finding.issue), None)
    hypothesis = issue and hypotheses.of(debate, issue)
    if f"{docket.id}/source" in debate.turns or frame.genre != "fact":
        return None
    if not (hypothesis and hypothesis.side == finding.side):
        return None
    wrong = faults(
        hypothesis.statement, finding.evidence, known=FIGURE.sub("", hypothesis.statement)
    )
    return LACKING if any(one.startswith("the figure") for one in wrong) else None


async def _doubts(debate: Debate, docket: Docket, library: "Library") -> Retrieval:
    """Another cause matters only where the issue is what something does."""
    causal = any(one.causal and one.id == docket.claim.issue for one in frame_of(debate).issues)
    hits = await library.doubts(docket.quote, following=causal)
    return Retrieval(purpose="objections", query=docket.quote.text, hits=hits)


def _sureness(debate: Debate, docket: Docket) -> float:
    notes = (turn.move for turn in debate.turns.values() if isinstance(turn.move, Note))
    own = (one for one in notes if one.aspect == "bearing" and one.on in docket.claim.findings)
    return max((one.confidence or 1 for one in own), default=1)


def _outread(debate: Debate, docket: Docket, others: Sequence[Docket]) -> Iterator[Decide]:
    """A reading that the models doubt falls to a clear one that says the contrary."""

    def place(one: Docket) -> tuple[object, ...]:
        return one.claim.issue, debate.findings[one.claim.findings[0]].side

    key, sure = f"{docket.id}/contrary", _sureness(debate, docket)
    if sure < FIRM and not docket.upheld and f"{docket.id}/judged" not in debate.turns:
        rivals = [d for d in others if d.claim.issue == docket.claim.issue and not d.upheld]
        rivals = [d for d in rivals if place(d) != place(docket)]
        rival = max(rivals, key=partial(_sureness, debate), default=None)
        if rival and _sureness(debate, rival) > sure + CLEARER:
            raised = objections.challenge(docket, "contrary", rival.quote, None, "contradiction")
            yield Decide(key, docket.examiner, raised)
    if challenge := debate.move(key, Challenge):
        ruling = Ruling(challenge=challenge.id, upheld=True, reason=OVERRULED)
        yield Decide(f"{challenge.id}/ruling", REFEREE, ruling)


def _likeliest(debate: Debate, dockets: Sequence[Docket]) -> dict[str, Hit]:
    """By the claim. Only so many are heard, whichever side they tell against."""
    best = [(d.id, hit) for d in dockets for hit in shelf.hits(debate, f"{d.id}/doubts")[:1]]
    best.sort(key=lambda pair: (-pair[1].score, pair[1].quote.id))
    return dict(best[: depth.of(debate).objections])


def _grounds(debate: Debate, docket: Docket, doubt: Hit) -> list[str]:
    """Only what was observed can have another cause. A small model finds a limit in anything."""
    observed = debate.findings[docket.claim.findings[0]].kind == "result"
    asked = {"confounder": observed, "limit": doubt.score >= LIKELY}
    return [ground for ground in objections.GROUNDS if asked.get(ground, True)]


def _was_heard(debate: Debate, docket: Docket) -> bool:
    """A role that failed to answer has approved nothing."""
    return not any(verifying.failed(turn.move) for turn in debate.examination(docket.id))


def _judgments(debate: Debate, docket: Docket) -> tuple[Judgment, ...]:
    """The referee said both when it read the quote."""
    own = findings.of_claim(debate, docket.claim)
    return (
        Judgment(claim=docket.id, aspect="bearing", answer=own[0].side or "beside"),
        Judgment(claim=docket.id, aspect="kind", answer=findings.kind_of(own)),
    )


def _cleared(debate: Debate, docket: Docket) -> Iterator[Cleared]:
    raised = {dispute.challenge.check for dispute in docket.disputes}
    for check in debate.open.checks:
        if check in NOTES and check not in raised:
            yield Cleared(claim=docket.id, check=check, note=NOTES[check])
