"""What changed between two debates. Claims are the same where their quotes are."""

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
    altered: list[Shift]  # an anchor of both, with another side, conditions or caveats
    kept: list[Shift]


def between(old: Brief, new: Brief, openings: tuple[Open, Open]) -> Difference:
    was, now = _facts(old, openings[0]), _facts(new, openings[1])
    earlier, later = _claims(old), _claims(new)
    groups: dict[str, list[Shift]] = {"gained": [], "lost": [], "altered": [], "kept": []}
    for key in earlier | later:
        shift = Shift(before=earlier.get(key), after=later.get(key))
        if group := _group(shift):
            groups[group].append(shift)
    changed = {key: Change(before=was[key], after=now[key]) for key in was if was[key] != now[key]}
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
    facts = brief.model_dump(mode="json", include=shown)
    facts |= opening.corpus.model_dump(include={"collection", "documents"})
    return facts | opening.rules.model_dump(mode="json")


def _claims(brief: Brief) -> dict[tuple[str, str], Claim]:
    return {
        (f.evidence[0].document, " ".join(f.evidence[0].quote.split())): f for f in brief.claims
    }


def _group(shift: Shift) -> str | None:
    was, now = (_as_anchor(claim) for claim in (shift.before, shift.after))
    if was and now:
        return "kept" if was == now else "altered"
    return "lost" if was else "gained" if now else None


def _as_anchor(claim: Claim | None) -> tuple[object, ...] | None:
    if claim is None or claim.status != "anchor":
        return None
    caveats = [(o.ground, o.evidence and o.evidence.quote) for o in claim.objections]
    return claim.side, claim.preconditions, caveats
