"""A brief that was stored in format 1. It has no findings or memo, and is laid out as it was."""

import re
from collections.abc import Iterator

from moot_orchestrator.report.brief import Brief, Claim, Entry, Evidence
from moot_orchestrator.report.layout.annex import KINDS, footer
from moot_orchestrator.report.layout.blocks import Block, Span
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

LABELS = {"contradiction": "Disputed", "confounder": "Other cause", "limit": "Limit"}
# A quote's own "[2]" is not one of ours.
MARK = re.compile(r"(“.*?”|\[\d+\])")


class Layout:
    """With `references`, every quote gets a number. Those of the anchors keep theirs."""

    def __init__(self, brief: Brief, references: bool = False) -> None:
        self.brief, self.say, self._references = brief, Wording(brief.language), references
        self._numbers = {anchor.id: n for n, anchor in enumerate(brief.anchors, 1)}
        self._quoted = [anchor.evidence[0] for anchor in brief.anchors]

    def blocks(self) -> Iterator[Block]:
        blocks = list(self._blocks())
        marks = {f"[{one.number}]": one.number for one in blocks if one.style == "reference"}
        for block in blocks:
            spans = [part for span in block.spans for part in _marked(span, marks)]
            yield block.model_copy(update={"spans": spans})

    def _blocks(self) -> Iterator[Block]:
        brief, say = self.brief, self.say
        yield from self._head()
        yield from _section(say("Recommendation"), list(self._actions()))
        for part in brief.sections:
            yield from _section(part.heading, [_entry(entry) for entry in part.entries])
        anchors = [b for a in brief.anchors for b in self._in_full(a, f"[{self._numbers[a.id]}] ")]
        yield from _section(say("Anchors"), anchors)
        if brief.unproven:
            yield from _section(say("Unproven"), list(self._in_full(brief.unproven, "")))
        yield from _section(say("What would change the verdict"), list(self._linchpins()))
        told = {entry.node for part in brief.sections for entry in part.entries}
        standing = [self._in_short(one) for one in brief.other_anchors if one.id not in told]
        yield from _section(say("Also standing"), standing)
        yield from _section(say("Still open"), list(map(self._in_short, brief.open)))
        yield from _section(say("Rejected, and why"), list(map(self._in_short, brief.rejected)))
        yield from _section(
            say("Unknown"), [_item(text, self._about(text)) for text in brief.unknown]
        )
        warnings = [_item(line.replace("`", "")) for line in brief.warnings]
        yield from _section(say("Warnings"), warnings)
        if self._references:
            each = [_reference(n, source, say) for n, source in enumerate(self._quoted, 1)]
            yield from _section(say("References"), each)
        yield Block.of(style="footer", text=footer(brief, say))

    def _head(self) -> Iterator[Block]:
        brief, say = self.brief, self.say
        yield Block.of(style="title", text=plain(brief.question))
        if old := brief.outdated:
            yield Block.of(style="notice", bold=old.headline, text=" " + " ".join(old.reasons))
        if brief.proposition:
            restated = say("Argued as: {proposition}", proposition=plain(brief.proposition))
            yield Block.of(style="text", text=restated)
        so_far = "" if brief.status == "complete" else f" ({say.logged(brief.status)})"
        verdict = say("No verdict yet{status}.", status=so_far)
        if brief.verdict:
            verdict = say("Verdict: {verdict}.", verdict=say.logged(brief.verdict) + so_far)
        still = brief.open and say.count(
            len(brief.open), "1 claim is still open.", "{n} claims are still open."
        )
        yield Block.of(
            style="verdict",
            bold=f"Outcome: {brief.outcome}{so_far}." if brief.outcome else verdict,
            text="".join(f" {plain(line)}" for line in (brief.conditions, still) if line),
            node=brief.id,
        )
        if brief.parent:
            yield Block.of(style="text", text=say("A new version of debate {id}.", id=brief.parent))
        base = say(" (as of {day}): ", day=brief.as_of) + plain(brief.evidence_base)
        yield Block.of(style="text", bold=say("Evidence base"), text=base, node=brief.id)

    def _actions(self) -> Iterator[Block]:
        say = self.say
        for n, action in enumerate(self.brief.actions, 1):
            text, split = plain(action.text), len(say.logged(action.verb))
            cited = "".join(
                f"[{self._numbers[key]}]" for key in action.anchors if key in self._numbers
            )
            rest, node = f"{text[split:]} {cited}{say('.')}", f"{self.brief.id}-A{n}"
            yield Block.of(style="step", bold=text[:split], text=rest, number=n, node=node)

    def _linchpins(self) -> Iterator[Block]:
        brief, say = self.brief, self.say
        for found in brief.linchpins:
            slots = {"text": found.text, "verdict": say.logged(found.verdict)}
            if found.kind == "source":
                yield _item(say("Without {text} as a source: {verdict}.", **slots), brief.id)
            else:
                n = self._numbers.get(found.id.rpartition("-")[0])
                template = "If the condition “{text}”{n} fails: {verdict}."
                yield _item(say(template, n=f" [{n}]" if n else "", **slots), found.id)
        if brief.verdict and brief.anchors and not brief.linchpins and not brief.outcome:
            yield _item(say("No single source or condition."), brief.id)

    def _about(self, line: str) -> str:
        named = [key for key, n in self._numbers.items() if f"[{n}]" in line]
        return named[0] if len(named) == 1 else self.brief.id

    def _in_full(self, claim: Claim, number: str) -> Iterator[Block]:
        source, say, node = claim.evidence[0], self.say, claim.id
        # A claim in the quote's own words is not said twice.
        said = plain(claim.text or "").removesuffix(".")
        shorn = said.removesuffix(plain(source.quote).removesuffix("."))
        said = plain(shorn if shorn != said else claim.text or "")
        yield Block.of(style="lead", bold=number + _label(claim, say), text=f" {said}", node=node)
        yield Block.of(style="quote", text=f"“{plain(source.quote)}”", node=node)
        grade = say("Grade {grade} (age)", grade=say.logged(source.grade))
        grade += say(": may no longer hold") * any(o.ground == "stale" for o in claim.objections)
        where = _source(source, say, titled=True, named=claim.text is not None)
        where += "" if number else self._mark(source)
        yield Block.of(style="source", text=f"{where}. {grade}.", node=node)
        yield from (_item(note, node) for note in self._notes(claim))

    def _notes(self, claim: Claim) -> Iterator[str]:
        source, say = claim.evidence[0], self.say
        if source.context and (source.second_hand or source.context.endswith(":")):
            yield say("Said just before: “{context}”", context=plain(source.context))
        for condition in claim.preconditions:
            text = f"“{plain(condition.text)}”" if condition.cited else plain(condition.text)
            weight = say("Condition") if condition.essential else say("Lesser condition")
            yield f"{weight} ({say('cited') if condition.cited else say('assumed')}): {text}."
        yield from self._objections(claim)
        if prior := claim.prior:
            template = "First argued in debate {id} ({day}): “{question}”"
            yield say(template, id=prior.debate, day=prior.settled, question=prior.question)
        if case := ", ".join(str(part) for part in (claim.place, claim.year) if part):
            yield say("Case: {case}.", case=case)
        given = {
            say("a named case"): case,
            say("a stated limit"): any(one.ground == "limit" for one in claim.objections),
            say("conditions"): claim.preconditions,
        }
        missing = [name for name, present in given.items() if not present]
        if missing and "preconditions" in self.brief.checks:  # only that check asks for them
            yield say("Missing: {parts}.", parts=", ".join(missing))

    def _in_short(self, claim: Claim) -> Block:
        say, line = self.say, f"{self._cited(claim.evidence[0])}."
        if claim in self.brief.open:
            line += say(" Its examination was not finished.")
        elif claim.reason:
            line += say(" The claim made from this fell: {reason}.", reason=claim.reason)
        text = plain(" ".join([line, *self._objections(claim)]))
        return Block.of(style="item", bold=_label(claim, say), text=f" {text}", node=claim.id)

    def _objections(self, claim: Claim) -> Iterator[str]:
        say = self.say
        for objection in claim.objections:
            if source := objection.evidence:
                relayed = say(", second-hand") * source.second_hand
                label = say.logged(LABELS.get(objection.ground, "Disputed"))
                yield f"{label}{relayed}: {self._cited(source)}."

    def _cited(self, source: Evidence) -> str:
        return f"“{plain(source.quote)}” ({_source(source, self.say)}){self._mark(source)}"

    def _mark(self, source: Evidence) -> str:
        places = [(one.document, one.fingerprint) for one in self._quoted]
        if (place := (source.document, source.fingerprint)) not in places:
            self._quoted.append(source)
        return f" [{[*places, place].index(place) + 1}]" * self._references


def _marked(span: Span, marks: dict[str, int | None]) -> Iterator[Span]:
    parts = MARK.split(span.text) if marks and span.style == "plain" else [span.text]
    for part in filter(None, parts):
        cite = {"style": "cite", "number": marks[part]} if part in marks else {}
        yield span.model_copy(update={"text": part, **cite})


def _section(heading: str, blocks: list[Block]) -> list[Block]:
    return blocks and [Block.of(style="heading", text=heading), *blocks]


def _item(text: str, node: str | None = None) -> Block:
    return Block.of(style="item", text=plain(text), node=node)


def _entry(entry: Entry) -> Block:
    text = " " * bool(entry.lead) + plain(entry.text)
    return Block.of(style="item", bold=plain(entry.lead), text=text, node=entry.node)


def _reference(number: int, source: Evidence, say: Wording) -> Block:
    place = say(
        "Characters {start} to {end}, fingerprint {fingerprint}",
        **source.model_dump(include={"start", "end", "fingerprint"}),
    )
    parts = (_source(source, say, titled=True), source.url, place)
    return Block.of(
        style="reference", number=number, text=plain(". ".join(filter(None, parts))) + "."
    )


def _label(claim: Claim, say: Wording) -> str:
    source = claim.evidence[0]
    kind = say.logged(KINDS.get(source.kind or "", source.kind or ""))
    kind += say(", second-hand") * source.second_hand
    kind += say("; outcome not in these documents") * claim.outcome_unknown
    side = say.logged(claim.side) if claim.side else say("no side")
    return f"{side.capitalize()} ({kind})."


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
        source.ocr and say("read by OCR"),
        source.superseded and say("since superseded"),
    )
    return plain(", ".join(str(part) for part in parts if part))
