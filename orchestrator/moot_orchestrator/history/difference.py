"""What changed between two debates. Two claims are the same one if they share a quote."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from moot_graph.moves import Open
from moot_orchestrator.report.brief import Brief, Claim, Outdated


class Change(BaseModel, frozen=True):
    before: Any
    after: Any


class Shift(BaseModel, frozen=True):
    """An anchor of either debate. None: the other did not hear that quote."""

    before: Claim | None
    after: Claim | None


class Difference(BaseModel, frozen=True):
    before: str
    after: str
    outdated: dict[str, Outdated]  # by id, for whichever of the two is
    unfinished: bool  # both are, so there is no verdict to compare
    changed: dict[str, Change]
    gained: list[Shift]
    lost: list[Shift]
    altered: list[
        Shift
    ]  # an anchor of both, with another side, other quotes, conditions or caveats
    kept: list[Shift]


def between(old: Brief, new: Brief, openings: tuple[Open, Open]) -> Difference:
    was, now = _facts(old, openings[0]), _facts(new, openings[1])
    groups: dict[str, list[Shift]] = {"gained": [], "lost": [], "altered": [], "kept": []}
    for shift in _shifts(old.claims, new.claims):
        groups[_group(shift)].append(shift)
    both = {key: Change(before=was.get(key), after=now.get(key)) for key in was | now}
    changed = {key: change for key, change in both.items() if change.before != change.after}
    outdated = {brief.id: brief.outdated for brief in (old, new) if brief.outdated}
    return Difference(
        before=old.id,
        after=new.id,
        outdated=outdated,
        unfinished=not (old.verdict or new.verdict),
        changed=changed,
        **groups,
    )


def _facts(brief: Brief, opening: Open) -> dict[str, Any]:
    shown = {"question", "protocol", "stance", "as_of", "status", "verdict", "recommendation"}
    facts = brief.model_dump(mode="json", include=shown | {"lean", "certainty", "choice"})
    for issue in brief.issues:
        sure = f", {issue.certainty} certainty" * bool(issue.certainty)
        facts[f"issue “{issue.text}”"] = f"{issue.direction}{sure}"
    facts |= opening.corpus.model_dump(include={"collection", "documents"})
    return facts | opening.rules.model_dump(mode="json") | {"depth": brief.depth}


def _shifts(old: Sequence[Claim], new: Sequence[Claim]) -> Iterator[Shift]:
    kept = [Shift(before=one, after=_nearest(one, new)) for one in old if one.status == "anchor"]
    yield from kept
    for one in new:
        if one.status == "anchor" and all(shift.after != one for shift in kept):
            yield Shift(before=_nearest(one, old), after=one)


def _nearest(claim: Claim, others: Sequence[Claim]) -> Claim | None:
    """Of those that share a quote with it, an anchor before any other."""

    def likeness(other: Claim) -> tuple[bool, bool, int]:
        shared = len(_quotes(claim) & _quotes(other))
        return other.status == "anchor", other.side == claim.side, shared

    return max((one for one in others if _quotes(claim) & _quotes(one)), key=likeness, default=None)


def _quotes(claim: Claim) -> set[tuple[str, str]]:
    return {(one.document, " ".join(one.quote.split())) for one in claim.evidence}


def _group(shift: Shift) -> str:
    was, now = (_as_anchor(claim) for claim in (shift.before, shift.after))
    if was and now:
        return "kept" if was == now else "altered"
    return "lost" if was else "gained"


def _as_anchor(claim: Claim | None) -> tuple[object, ...] | None:
    if claim is None or claim.status != "anchor":
        return None
    caveats = [(o.ground, o.evidence and o.evidence.quote) for o in claim.objections]
    return claim.side, _quotes(claim), claim.preconditions, caveats
