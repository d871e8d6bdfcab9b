"""`moot anchors`, `whatif`, `diff`, `stale` and `refresh`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from moot.cli.common import Id, Json, MaxAge, Scope, Source, argue, given_rules, one_day, run
from moot.cli.output import print_json, progress
from moot_orchestrator.report.plain_text import plain

if TYPE_CHECKING:
    from moot_orchestrator.history.difference import Shift
    from moot_orchestrator.report.brief import Cause, Claim, Outdated

NO_VERDICT = "there is no verdict to change: the debate has not finished"


def anchors(
    text: Annotated[str, Argument(help="A subject or a question.")],
    collection: Annotated[str | None, Option(help="Only this collection.")] = None,
    top: Annotated[int, Option(help="How many to show.")] = 10,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    as_json: Json = False,
) -> None:
    """Search what earlier debates have settled."""
    filters = given_rules(scope, source, max_age)
    found = run(lambda session: session.anchors(text, collection=collection, top=top, **filters))
    if as_json:
        print_json([anchor.model_dump(mode="json") for anchor in found])
        return
    for anchor in found:
        given = "; ".join(p.text for p in anchor.preconditions if p.essential)
        _notice(anchor.debate, anchor.outdated)
        _print(_claim(anchor), [f"In: {anchor.question}", *[f"Given: {given}"] * bool(given)])
    if not found:
        progress.print("No standing anchor is near that.")


def whatif(
    debate: Id,
    without: Annotated[
        list[str],
        Option(metavar="SOURCE_OR_NODE", help="A publisher, document, study or node (C1, F1.2)."),
    ],
    as_json: Json = False,
) -> None:
    """Recompute the anchors and the verdict without something. It calls no model."""
    result = run(lambda session: session.whatif(debate, without))
    if as_json:
        print_json(result.model_dump(mode="json"))
        return
    change = _change(result.verdict_before, result.verdict)
    verdict = f"the verdict {change}" if result.verdict else NO_VERDICT
    _notice(result.id, result.outdated)
    print(plain(f"Without {'; '.join(result.without)}, {verdict}."))
    if result.choice or result.choice_before:
        print(plain(f"The choice {_change(result.choice_before, result.choice)}."))
    if result.certainty:
        print(f"The certainty {_change(result.certainty_before, result.certainty)}.")
    lost = (f"{one.id} {one.text} ({one.document})" for one in result.findings_lost)
    _section("Findings lost", lost)
    _section("Falls", map(_claim, result.fallen))
    _section("Stands", map(_claim, result.anchors))
    _section("No longer felled, but never fully examined", map(_claim, result.reopened))


def diff(
    before: Annotated[str, Argument(metavar="A")],
    after: Annotated[str, Argument(metavar="B")],
    as_json: Json = False,
) -> None:
    """Show what changed from debate A to debate B."""
    result = run(lambda session: session.diff(before, after))
    if as_json:
        print_json(result.model_dump(mode="json"))
        return
    for debate, outdated in result.outdated.items():
        _notice(debate, outdated)
    kept = "" if "verdict" in result.changed else " The verdict is the same."
    kept = " Neither has a verdict yet." if result.unfinished else kept
    print(f"From {result.before} to {result.after}.{kept}")
    _section("Changed", (f"{n}: {c.before} → {c.after}" for n, c in result.changed.items()))
    _section("Anchors lost", (_shift(s.before, s.after, "now") for s in result.lost))
    _section("Anchors gained", (_shift(s.after, s.before, "before") for s in result.gained))
    _section("Anchors altered", (line for shift in result.altered for line in _altered(shift)))
    _section("Anchors kept", (_claim(shift.after) for shift in result.kept if shift.after))


def stale(as_json: Json = False) -> None:
    """List the briefs that rest on something changed, removed, retracted or overturned."""
    found = run(lambda session: session.stale())
    if as_json:
        print_json([brief.model_dump(mode="json") for brief in found])
        return
    for brief in found:
        _print(f"{brief.id} ({brief.verdict}) {brief.question}", map(_cause, brief.causes))
    progress.print("`moot refresh ID` argues one again." if found else "No brief is stale.")


def refresh(
    debate: Id,
    as_of: Annotated[str | None, Option(metavar="DATE", help="Argue as of this day.")] = None,
    as_json: Json = False,
) -> None:
    """Argue again what has changed under a brief, as a new version. The old one stays."""
    day = one_day(as_of)
    argue(lambda session, live: session.refresh(debate, as_of=day, watch=live), as_json)


def _change(before: str | None, after: str | None) -> str:
    was, now = before or "none", after or "none"
    return f"stays {now}" if was == now else f"changes from {was} to {now}"


def _print(head: str, lines: Iterable[str]) -> None:
    print(plain(head), *map(plain, lines), sep="\n  ")


def _notice(debate: str, outdated: "Outdated | None") -> None:
    if outdated:
        print(f"Debate {debate}: {outdated.text}")


def _section(heading: str, lines: Iterable[str]) -> None:
    if listed := list(lines):
        print()
        _print(f"{heading}:", listed)


def _claim(claim: "Claim") -> str:
    source = claim.evidence[0]
    where = ", ".join(filter(None, (source.speaker, source.date, source.document)))
    where += ", read by OCR" * source.ocr
    return f"{claim.id} ({claim.side or 'no side'}) “{source.quote}” ({where})"


def _shift(anchor: "Claim | None", other: "Claim | None", when: str) -> str:
    assert anchor
    gone = anchor.evidence[0].superseded and when == "now"
    fate = other.reason if other else "its document is superseded" if gone else "not heard"
    return f"{_claim(anchor)}; {when}: {fate}"


def _altered(shift: "Shift") -> Iterator[str]:
    assert shift.before
    assert shift.after
    yield _claim(shift.after)
    was, now = (
        {f"side {claim.side}"}
        | {f"“{one.quote}” ({one.document})" for one in claim.evidence}
        | {f"{'' if p.essential else 'lesser '}condition: {p.text}" for p in claim.preconditions}
        | {f"{o.text} {o.evidence.quote if o.evidence else ''}" for o in claim.objections}
        for claim in (shift.before, shift.after)
    )
    yield from (f"- {line}" for line in sorted(was - now))
    yield from (f"+ {line}" for line in sorted(now - was))


def _cause(cause: "Cause") -> str:
    if cause.cause == "overturned":
        return f"{cause.claim} was overturned in {cause.by}: “{cause.quote}”"
    reason = f" ({cause.reason})" if cause.reason else ""
    return f"{cause.claim} rests on {cause.document}, which was {cause.cause}{reason}"
