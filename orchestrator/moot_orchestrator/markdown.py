"""A brief as Markdown, for a reader with two minutes."""

from collections.abc import Iterator

from moot_orchestrator.brief import Brief, Evidence, Finding
from moot_orchestrator.plain import escaped, plain

LABELS = {"contradiction": "Disputed", "confounder": "Other cause", "limit": "Limit"}
KINDS = {"result": "reported result"}


def render(brief: Brief) -> str:
    return "\n\n".join(_sections(brief)) + "\n"


def _sections(brief: Brief) -> Iterator[str]:
    yield f"# {escaped(brief.question)}"
    if brief.proposition:
        yield f"Argued as: {escaped(brief.proposition)}"
    so_far = "" if brief.status == "complete" else f" ({brief.status})"
    yield f"**Verdict: {brief.verdict}{so_far}.** {escaped(brief.conditions or '')}".strip()
    yield f"**Evidence base** (as of {brief.as_of}): {escaped(brief.evidence_base)}"
    if brief.actions:
        number = {anchor.id: n for n, anchor in enumerate(brief.anchors, 1)}
        yield "## Recommendation\n" + "\n".join(
            f"{n}. **{escaped(action.text[: len(action.verb)])}** "
            f"{escaped(action.text[len(action.verb) :])} "
            f"{''.join(f'[{number[anchor]}]' for anchor in action.anchors)}."
            for n, action in enumerate(brief.actions, 1)
        )
    if brief.anchors:
        yield "## Anchors"
        for n, anchor in enumerate(brief.anchors, 1):
            yield from _in_full(anchor, f"[{n}] ")
    if brief.unproven:
        yield "## Unproven"
        yield from _in_full(brief.unproven, "")
    yield from _list("Also standing", [_in_short(finding) for finding in brief.other_anchors])
    yield from _list("Rejected, and why", [_in_short(finding) for finding in brief.rejected])
    yield from _list("Unknown", [escaped(line) for line in brief.unknown])
    yield from _list("Warnings", [escaped(line.replace("`", "")) for line in brief.warnings])
    usage = brief.usage
    yield (
        f"Debate {brief.id}: {brief.rounds} rounds, ended by {brief.ended_by}. "
        f"{usage.calls} model calls, {usage.prompt_tokens:,} prompt tokens "
        f"({usage.cached_tokens:,} cached), {usage.completion_tokens:,} completion tokens."
    )


def _list(heading: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield "\n".join([f"## {heading}", *(f"- {line}" for line in lines)])


def _label(finding: Finding) -> str:
    source = finding.evidence[0]
    kind = KINDS.get(source.kind, source.kind) + (", second-hand" if source.second_hand else "")
    kind += "; outcome not in these documents" if finding.outcome_unknown else ""
    return f"{(finding.side or 'no side').capitalize()} ({kind})."


def _in_full(finding: Finding, number: str) -> Iterator[str]:
    source = finding.evidence[0]
    # A claim in the quote's own words is not said twice.
    said = plain(finding.text or "").removesuffix(f" {plain(source.quote).rstrip('.')}.")
    yield f"**{number}{_label(finding)}** {escaped(said)}\n> “{escaped(source.quote)}”"
    stale = any(objection.ground == "stale" for objection in finding.objections)
    grade = f"Grade {source.grade} (age){': may no longer hold' * stale}."
    notes = (f"- {note}" for note in _notes(finding))
    yield "\n".join([f"{_source(source, titled=True)}. {grade}", *notes])


def _notes(finding: Finding) -> Iterator[str]:
    source = finding.evidence[0]
    if source.context and (source.second_hand or source.context.endswith(":")):
        yield f"Introduced by: “{escaped(source.context)}”"
    for condition in finding.preconditions:
        text = f"“{escaped(condition.text)}”" if condition.cited else escaped(condition.text)
        weight = "Condition" if condition.essential else "Lesser condition"
        yield f"{weight} ({'cited' if condition.cited else 'assumed'}): {text}."
    yield from _objections(finding)
    if case := ", ".join(escaped(str(part)) for part in (finding.place, finding.year) if part):
        yield f"Case: {case}."
    limited = any(objection.ground == "limit" for objection in finding.objections)
    given = {"a named case": case, "a stated limit": limited, "conditions": finding.preconditions}
    if missing := [name for name, present in given.items() if not present]:
        yield f"Missing: {', '.join(missing)}."


def _in_short(finding: Finding) -> str:
    source = finding.evidence[0]
    line = f"**{_label(finding)}** {_cited(source)}."
    if finding.reason:
        line += f" The claim made from this fell: {escaped(finding.reason)}."
    return " ".join([line, *_objections(finding)])


def _objections(finding: Finding) -> list[str]:
    return [
        f"{LABELS[objection.ground]}: {_cited(objection.evidence)}."
        for objection in finding.objections
        if objection.evidence
    ]


def _cited(source: Evidence) -> str:
    relayed = ", second-hand" if source.second_hand else ""
    return f"“{escaped(source.quote)}” ({_source(source, titled=False)}{relayed})"


def _source(source: Evidence, titled: bool) -> str:
    host = source.publisher if source.publisher != source.speaker else None
    parts = (
        source.speaker,
        host and f"as published by {host}",
        source.title if titled else None,
        source.date or "undated",
        source.document,
        source.page and f"p. {source.page}",
    )
    return escaped(", ".join(str(part) for part in parts if part))
