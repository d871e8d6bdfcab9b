"""A brief as Markdown, for a reader with two minutes."""

from collections.abc import Iterator
from decimal import Decimal

from moot_orchestrator.brief import Brief, Evidence, Finding
from moot_orchestrator.plain import escaped, plain
from moot_orchestrator.wording import Wording

LABELS = {"contradiction": "Disputed", "confounder": "Other cause", "limit": "Limit"}
KINDS = {"result": "reported result"}


def render(brief: Brief) -> str:
    return "\n\n".join(_sections(brief, Wording(brief.language))) + "\n"


def _sections(brief: Brief, say: Wording) -> Iterator[str]:
    yield f"# {escaped(brief.question)}"
    if brief.proposition:
        yield say("Argued as: {proposition}", proposition=escaped(brief.proposition))
    so_far = "" if brief.status == "complete" else f" ({say.logged(brief.status)})"
    verdict = say("**Verdict: {verdict}.**", verdict=say.logged(brief.verdict) + so_far)
    yield f"{verdict} {escaped(brief.conditions or '')}".strip()
    if brief.parent:
        yield say("A new version of debate {id}.", id=brief.parent)
    yield say("**Evidence base** (as of {day}): ", day=brief.as_of) + escaped(brief.evidence_base)
    if brief.actions:
        yield "\n".join([f"## {say('Recommendation')}", *_actions(brief, say)])
    detailed = brief.protocol != "check"  # which asks for no case, limit or condition
    if brief.anchors:
        yield f"## {say('Anchors')}"
        for n, anchor in enumerate(brief.anchors, 1):
            yield from _in_full(anchor, f"[{n}] ", say, detailed)
    if brief.unproven:
        yield f"## {say('Unproven')}"
        yield from _in_full(brief.unproven, "", say, detailed)
    yield from _list(say("What would change the verdict"), list(_linchpins(brief, say)))
    yield from _list(say("Also standing"), [_in_short(f, say) for f in brief.other_anchors])
    yield from _list(say("Rejected, and why"), [_in_short(f, say) for f in brief.rejected])
    yield from _list(say("Unknown"), [escaped(line) for line in brief.unknown])
    yield from _list(say("Warnings"), [escaped(line.replace("`", "")) for line in brief.warnings])
    cost = brief.cost and say(
        " Cost: {amount} {currency}.",
        amount=f"{Decimal(f'{brief.cost.amount:.3g}'):f}",
        currency=escaped(brief.cost.currency),
    )
    yield say(
        "Debate {id}: {rounds} rounds, ended by {end}. {calls} model calls, {prompt_tokens:,} "
        "prompt tokens ({cached_tokens:,} cached), {completion_tokens:,} completion tokens.",
        id=brief.id,
        rounds=brief.rounds,
        end=say.logged(brief.ended_by),
        **brief.usage.model_dump(),
    ) + (cost or "")


def _actions(brief: Brief, say: Wording) -> Iterator[str]:
    number = {anchor.id: n for n, anchor in enumerate(brief.anchors, 1)}
    for n, action in enumerate(brief.actions, 1):
        split = len(say.logged(action.verb))
        verb, rest = escaped(action.text[:split]), action.text[split:]
        cited = "".join(f"[{number[anchor]}]" for anchor in action.anchors)
        yield f"{n}. **{verb}**{' ' * rest.startswith(' ')}{escaped(rest)} {cited}{say('.')}"


def _linchpins(brief: Brief, say: Wording) -> Iterator[str]:
    number = {anchor.id: f" [{n}]" for n, anchor in enumerate(brief.anchors, 1)}
    for found in brief.linchpins:
        slots = {"text": escaped(found.text), "verdict": say.logged(found.verdict)}
        if found.kind == "source":
            yield say("Without {text} as a source: {verdict}.", **slots)
        else:
            where = number.get(found.id.rpartition("-")[0], "")
            yield say("If the condition “{text}”{n} fails: {verdict}.", n=where, **slots)
    if brief.anchors and not brief.linchpins:
        yield say("No single source or condition.")


def _list(heading: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield "\n".join([f"## {heading}", *(f"- {line}" for line in lines)])


def _label(finding: Finding, say: Wording) -> str:
    source = finding.evidence[0]
    kind = say.logged(KINDS.get(source.kind, source.kind))
    kind += say(", second-hand") * source.second_hand
    kind += say("; outcome not in these documents") * finding.outcome_unknown
    side = say.logged(finding.side) if finding.side else say("no side")
    return f"{side.capitalize()} ({kind})."


def _in_full(finding: Finding, number: str, say: Wording, detailed: bool) -> Iterator[str]:
    source = finding.evidence[0]
    # A claim in the quote's own words is not said twice.
    said = plain(finding.text or "").removesuffix(".")
    shorn = said.removesuffix(plain(source.quote).removesuffix("."))
    said = shorn if shorn != said else finding.text or ""
    yield f"**{number}{_label(finding, say)}** {escaped(said)}\n> “{escaped(source.quote)}”"
    grade = say("Grade {grade} (age)", grade=say.logged(source.grade))
    grade += say(": may no longer hold") * any(o.ground == "stale" for o in finding.objections)
    where = _source(source, say, titled=True, named=finding.text is not None)
    notes = _notes(finding, say, detailed)
    yield "\n".join([f"{where}. {grade}.", *(f"- {note}" for note in notes)])


def _notes(finding: Finding, say: Wording, detailed: bool) -> Iterator[str]:
    source = finding.evidence[0]
    if source.context and (source.second_hand or source.context.endswith(":")):
        yield say("Said just before: “{context}”", context=escaped(source.context))
    for condition in finding.preconditions:
        text = f"“{escaped(condition.text)}”" if condition.cited else escaped(condition.text)
        weight = say("Condition") if condition.essential else say("Lesser condition")
        yield f"{weight} ({say('cited') if condition.cited else say('assumed')}): {text}."
    yield from _objections(finding, say)
    if prior := finding.prior:
        yield say(
            "First argued in debate {id} ({day}): “{question}”",
            id=prior.debate,
            day=prior.settled,
            question=escaped(prior.question),
        )
    if case := ", ".join(escaped(str(part)) for part in (finding.place, finding.year) if part):
        yield say("Case: {case}.", case=case)
    given = {
        say("a named case"): case,
        say("a stated limit"): any(objection.ground == "limit" for objection in finding.objections),
        say("conditions"): finding.preconditions,
    }
    if detailed and (missing := [name for name, present in given.items() if not present]):
        yield say("Missing: {parts}.", parts=", ".join(missing))


def _in_short(finding: Finding, say: Wording) -> str:
    line = f"**{_label(finding, say)}** {_cited(finding.evidence[0], say)}."
    if finding.reason:
        line += say(" The claim made from this fell: {reason}.", reason=escaped(finding.reason))
    return " ".join([line, *_objections(finding, say)])


def _objections(finding: Finding, say: Wording) -> Iterator[str]:
    for objection in finding.objections:
        if source := objection.evidence:
            relayed = say(", second-hand") * source.second_hand
            yield f"{say.logged(LABELS[objection.ground])}{relayed}: {_cited(source, say)}."


def _cited(source: Evidence, say: Wording) -> str:
    return f"“{escaped(source.quote)}” ({_source(source, say)})"


def _source(source: Evidence, say: Wording, titled: bool = False, named: bool = False) -> str:
    """`named` says that the speaker's name is already beside it."""
    host = source.publisher if source.publisher != source.speaker else None
    parts = (
        None if named else source.speaker,
        source.title if titled else None,
        host and say("published by {host}", host=host),
        source.date or say("undated"),
        source.document,
        source.page and say("p. {page}", page=source.page),
        source.locator,
        source.superseded and say("since superseded"),
    )
    return escaped(", ".join(str(part) for part in parts if part))
