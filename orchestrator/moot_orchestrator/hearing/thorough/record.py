"""The record as the Synthesizer sees it. The user's question is not in it."""

from collections.abc import Iterator

from moot_graph.state import Debate
from moot_graph.verdict import outcome
from moot_graph.weighing import Weighing
from moot_graph.weighing.evidence import Weighed
from moot_graph.weighing.issues import Answer
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Slots

FINDINGS_SHARE = 0.6  # of the context. The rest is for the claims, and for a draft to rewrite
ORDER = ("stands", "context")


def slots(debate: Debate, weighing: Weighing) -> Slots:
    usable = [one for one in weighing.findings.values() if one.status in ORDER]
    usable.sort(key=lambda one: (ORDER.index(one.status), -one.weight))
    limit = int(room.for_record(debate) * FINDINGS_SHARE)
    [shown, *_] = room.packed(usable, lambda one: room.weight(_finding(one)), limit) or [[]]
    rejected = [one for one in weighing.findings.values() if one.status == "rejected"]
    return {
        "verdict": weighing.verdict,
        "lean": weighing.lean,
        "certainty": weighing.certainty,
        "choice": weighing.choice and weighing.choice.text,
        "ranked": [
            {
                "option": option,
                "tied": option.id in weighing.tied,
                "answers": [_answer(a) for a in weighing.grid[option.id] if a.certainty],
            }
            for option in weighing.options
        ],
        "answers": [
            _answer(answer)
            | {
                "claims": list(_claims(debate, answer, shown)),
                "findings": [
                    _finding(one) for one in shown if one.finding.issue == answer.issue.id
                ],
            }
            for answer in weighing.answers
        ],
        "anchors": [anchor.docket.id for anchor in outcome(debate).top],
        "unshown": len(usable) - len(shown),
        "rejected": [{"text": one.finding.text, "reason": one.reason} for one in rejected[:20]],
    }


def _answer(answer: Answer) -> Slots:
    return {
        "issue": answer.issue,
        "direction": answer.direction,
        "certainty": answer.certainty,
        "steps_down": answer.steps_down,
    }


def _finding(one: Weighed) -> Slots:
    return views.finding(one.finding) | {"side": one.side if one.status == "stands" else None}


def _claims(debate: Debate, answer: Answer, shown: list[Weighed]) -> Iterator[Slots]:
    for key in dict.fromkeys(one.claim for one in shown if one.status == "stands" and one.claim):
        docket = debate.claims[key]
        if (docket.claim.issue or answer.issue.id) == answer.issue.id and not docket.upheld:
            yield {
                "id": key,
                "text": docket.claim.statement,
                "findings": docket.claim.findings,
                "needs": [one.text for one in docket.preconditions if one.essential],
                "caveats": [one.ruling.reason for one in docket.caveats if one.ruling],
            }
