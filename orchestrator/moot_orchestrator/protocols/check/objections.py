"""What code makes of the sentences that the referee gave a side. It calls no model."""

from collections.abc import Iterator

from moot_graph.moves import Action, Challenge, Cleared, Conclusion, Ruling
from moot_graph.state import Debate, Docket
from moot_graph.verdict import LOSER, outcome
from moot_knowledge.language.kinds import possible_kinds
from moot_knowledge.language.words import stems
from moot_knowledge.proof import wording
from moot_orchestrator import verifying
from moot_orchestrator.hearing import examination, rulings
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Decide, Step

# A sentence whose chance is under FIRM falls to a contrary one whose chance is CLEARER higher.
FIRM = 0.6
CLEARER = 0.1
ADVICE = {
    "supported": ("retain", "{verb} the statement, which the sources bear out"),
    "refuted": ("revise", "{verb} the statement, which the sources contradict"),
    "contested": ("revise", "{verb} the statement to say that its sources disagree"),
}
ASTRAY = "it does not name the statement's subject, as another passage does"
OVERRULED = "a clearer passage says the contrary"


def steps(debate: Debate) -> Iterator[Step]:
    sided = [docket for docket in debate.claims.values() if docket.side]
    for docket in sided:
        flaw = _flaw(debate.open.question, docket, [d for d in sided if d.side == docket.side])
        kind = possible_kinds(docket.quote)[0]
        yield from verifying.steps(debate, docket, kind, [flaw] if flaw else [])
    # The clearest first, so that nothing falls to a sentence which has itself fallen.
    sound = sorted((d for d in sided if not _rejected(d)), key=_sureness, reverse=True)
    for docket in sound:
        yield from _case(
            debate, docket, [d for d in sound if d.side != docket.side and not d.upheld]
        )
        if not docket.upheld:
            yield from rulings.heard(debate, docket, examination.timeliness(debate, docket))
    yield from _advice(debate)


def _rejected(docket: Docket) -> bool:
    return any(upheld.rejects for upheld in docket.upheld)


def _flaw(statement: str, docket: Docket, allies: list[Docket]) -> wording.Flaw | None:
    """Both models take "sales fell after the charge" for "traffic fell after the charge".

    A sentence may use a synonym, so it need name the subject only where a sound ally does.
    """

    def shortfall(one: Docket) -> wording.Flaw | None:
        return next(wording.shortfalls(statement, one.quote, one.side == "for"), None)

    subject = next(filter(None, map(stems, statement.split())), set())
    naming = [one for one in allies if subject & stems(one.quote.text) and not shortfall(one)]
    astray = naming and docket not in naming
    return shortfall(docket) or (wording.Flaw("subject", ASTRAY) if astray else None)


def _case(debate: Debate, docket: Docket, rivals: list[Docket]) -> Iterator[Step]:
    key = f"{docket.id}/case"
    if not rivals:
        cleared = Cleared(claim=docket.id, check="case", note="the other side has no sentence")
        yield Decide(key, docket.examiner, cleared)
        return
    rival, said = max(rivals, key=_sureness), rulings.OBJECTIONS["contradiction"]
    raised = examination.challenge(docket, "case", "case", "contradiction", said, quote=rival.quote)
    yield Decide(key, docket.examiner, raised)
    if not debate.move(key, Challenge):
        return  # it was cleared before an objection brought the rival
    falls = _sureness(docket) < min(FIRM, _sureness(rival) - CLEARER)
    reason = OVERRULED if falls else f"kept as a caveat: {said}"
    ruled = Ruling(challenge=raised.id, upheld=falls, reason=reason, caveat=not falls)
    yield Decide(f"{raised.id}/ruling", REFEREE, ruled)


def _sureness(docket: Docket) -> float:
    return docket.judgments["bearing", REFEREE].confidence or 1


def _advice(debate: Debate) -> Iterator[Step]:
    result, say = outcome(debate), Wording.of(debate.open.question)
    if result.verdict in ADVICE:
        verb, template = ADVICE[result.verdict]
        text = say(template, verb=say.logged(verb).capitalize())
        wrong = LOSER.get(result.verdict)
        anchors = tuple(top.docket.id for top in result.top if top.docket.side != wrong)
        advice = Conclusion(actions=(Action(verb=verb, text=text, anchors=anchors),))
        yield Decide("synthesis", "synthesizer", advice)
