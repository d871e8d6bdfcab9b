"""What a brief says first, once it is stale or has a newer version."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moot_graph.analysts.projection import node_parts
from moot_orchestrator.report.brief import Brief, Cause, Outdated
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

CAUSES = {
    "changed": "{document} was changed.",
    "removed": "{document} was removed.",
    "retracted": "{document} was retracted{reason}.",
    "overturned": "Debate {id} overturned a claim from {document}.",
}


class Version(NamedTuple):
    """A closed debate that descends from another."""

    id: str
    result: str  # its outcome, or else its verdict
    objection: bool  # objections alone lead to it, so its claims have the same ids
    anchors: Sequence[str]


def outdated(brief: Brief, causes: Sequence[Cause], later: Sequence[Version]) -> Outdated | None:
    """`later` has the newest last."""
    if not causes and not later:
        return None
    say, reasons = Wording(brief.language), list[str]()
    heard = next((version for version in reversed(later) if version.objection), None)
    fallen = [
        claim
        for claim in (*brief.anchors, *brief.other_anchors)
        if heard and f"{heard.id}-{node_parts(claim.id)[1]}" not in heard.anchors
    ]
    for claim in fallen:
        template = "Its claim from {document} fell to an objection: “{quote}”"
        reasons.append(say(template, **claim.evidence[0].model_dump()))
    if heard and not fallen:
        reasons.append(say("An objection to it has been heard."))
    # What an objection felled has just been said.
    told = {claim.id for claim in fallen}
    reasons += _changes([c for c in causes if c.cause != "overturned" or c.claim not in told], say)
    if later:
        newest = later[-1]
        reasons = reasons or [say("It has been argued again.")]
        template = "The newest version is debate {id} ({result})."
        reasons.append(say(template, id=newest.id, result=say.logged(newest.result)))
    return Outdated(
        headline=say("This brief is superseded.") if later else say("This brief is stale."),
        reasons=[plain(reason) for reason in dict.fromkeys(reasons)],
        newest=later[-1].id if later else None,
        causes=list(causes),
        fallen=[claim.id for claim in fallen],
    )


def _changes(causes: Sequence[Cause], say: Wording) -> Iterator[str]:
    for cause in causes:
        yield say(
            CAUSES[cause.cause],
            document=cause.document,
            reason=f" ({cause.reason})" if cause.reason else "",
            id=cause.by and node_parts(cause.by)[0],
        )
