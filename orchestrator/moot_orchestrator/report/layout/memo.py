"""The front of a brief: the answer, what to do, and why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from moot_orchestrator.report import answers
from moot_orchestrator.report.brief import Entry, Issue, Linchpin, Option
from moot_orchestrator.report.layout.blocks import Block, Row, Span, joined, section, words
from moot_orchestrator.report.layout.citations import Citations
from moot_orchestrator.report.memo import HEADINGS
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

HEAVIEST = 3


def blocks(cite: Citations) -> Iterator[Block]:
    brief, say = cite.brief, cite.say
    yield from _head(cite)
    yield from section(say(HEADINGS["action"]), _actions(cite))
    # An open question's candidate answers are not proved, so only the memo speaks of them.
    yield from section(say("The options"), _options(cite) if brief.genre == "choice" else ())
    yield from _sections(cite, annex=False)
    yield from section(say(HEADINGS["issue"]), _why(cite))
    yield from section(say(HEADINGS["against"]), [_text(cite.prose(brief.sentences("against")))])
    change = [cite.prose(brief.sentences("change")), *_linchpins(cite)]
    yield from section(say(HEADINGS["change"]), [_text(joined(change, say.space))])
    gaps = [Block.of("item", plain(gap)) for gap in brief.unknown]
    yield from section(say("What the documents don't cover"), gaps)
    warnings = (line.replace("`", "") for line in brief.warnings if line not in brief.notices)
    yield from section(say("Warnings"), [Block.of("item", plain(line)) for line in warnings])
    yield from _sections(cite, annex=True)


def _sections(cite: Citations, annex: bool) -> Iterator[Block]:
    for part in (part for part in cite.brief.sections if part.annex == annex):
        heading = cite.say.logged(part.heading)
        yield from section(heading, (_entry(cite, one) for one in part.entries))


def _text(spans: list[Span], node: str | None = None) -> Block:
    return Block(style="text", spans=spans, node=node)


def _head(cite: Citations) -> Iterator[Block]:
    brief, say = cite.brief, cite.say
    yield Block.of("title", plain(brief.question))
    if old := brief.outdated:
        yield Block.of("notice", " " + " ".join(old.reasons), bold=old.headline)
    yield from (Block.of("notice", bold=plain(notice)) for notice in brief.notices)
    answer = cite.prose(brief.sentences("answer"))
    status = say("Status: {status}.", status=say.logged(brief.status))
    parts = [
        words(plain(brief.lead), brief.id, "strong"),
        # Code's account of a split is for want of the memo's. A procedure's stands beside it.
        words(plain(brief.conditions or ""), brief.id) if brief.outcome or not answer else [],
        answer,
        words(status) if brief.status != "complete" else [],
    ]
    yield Block(style="verdict", spans=joined(parts, say.space), node=brief.id)


def _actions(cite: Citations) -> Iterator[Block]:
    written = cite.brief.sentences("action")
    for n, sentence in enumerate(written, 1):
        yield Block(style="step", spans=cite.sentence(sentence), number=n, node=sentence.id)
    for n, action in enumerate([] if written else cite.brief.actions, 1):
        node = f"{cite.brief.id}-A{n}"
        spans = cite.cited(action.text, cite.marks(action.anchors), node)
        yield Block(style="step", spans=spans, number=n, node=node)


def _options(cite: Citations) -> Iterator[Block]:
    """They are ranked only where the weighing has told them apart."""
    brief, say = cite.brief, cite.say
    ranked = brief.verdict not in (None, "undecided")
    places: list[list[Option]] = []
    for option in brief.options:
        if ranked and option.tied:
            places[-1].append(option)
        else:
            places.append([option])
    for n, level in enumerate(places, 1):
        spans = joined([_option(one, one.text == brief.choice, say) for one in level], say("; "))
        if len(level) > 1:
            spans += words(f" ({say('the evidence does not separate them')})")
        style: Literal["step", "item"] = "step" if ranked else "item"
        yield Block(style=style, spans=spans, number=n if ranked else None, node=level[0].id)
    # A comparison is filed under its winner, so an option without findings may have been studied.
    if sum(any(one.certainty for one in option.answers) for option in brief.options) > 1:
        rows = [
            Row(
                cells=[
                    words(plain(issue.text), issue.id),
                    *(words(answers.in_brief(o.answers[n], say)) for o in brief.options),
                ]
            )
            for n, issue in enumerate(brief.issues[: len(brief.options[0].answers)])
            if any(option.answers[n].certainty for option in brief.options)
        ]
        columns = [say("issue"), *(plain(option.text) for option in brief.options)]
        yield Block(style="table", columns=columns, rows=rows)


def _option(option: Option, chosen: bool, say: Wording) -> list[Span]:
    spans = words(plain(option.text).rstrip(".。"), option.id, "strong" if chosen else "plain")
    note = say("recommended") if chosen else option.note and say.logged(option.note)
    return spans + words(f" ({note})" if note else "")


def _entry(cite: Citations, entry: Entry) -> Block:
    marks = cite.marks(entry.cites)
    text = cite.cited(entry.text, marks, entry.node) if marks else words(entry.text, entry.node)
    spans = joined([words(plain(entry.lead), entry.node, "strong"), text], " ")
    return Block(style="item", spans=spans, node=entry.node)


def _why(cite: Citations) -> Iterator[Block]:
    brief, say = cite.brief, cite.say
    for issue in brief.issues:
        written = cite.prose(brief.sentences("issue", issue.id))
        wanted = issue.decisive and brief.verdict != "undecided"
        if not (written or issue.findings or wanted) and brief.memo and brief.unknown:
            continue  # the gaps say what is missing
        # Where the memo says nothing, the issue's answer is still traced to what weighed most.
        marks = [] if written else cite.marks(issue.findings[:HEAVIEST])
        if brief.depth == "quick":  # quotes do not join up into prose
            yield _text(_answered(issue, marks, say), issue.id)
            for one in brief.sentences("issue", issue.id):
                yield Block(style="item", spans=cite.sentence(one), node=one.id)
        else:
            yield _text(joined([_answered(issue, marks, say), written], say.space), issue.id)
    yield _text(cite.prose(brief.sentences("issue")))


def _answered(issue: Issue, marks: list[Span], say: Wording) -> list[Span]:
    head = words(plain(f"{say.ended(issue.text)}{say.space}{issue.lead}"), issue.id, "strong")
    asides = []
    if issue.certainty:
        sure = say(answers.CERTAINTIES[issue.certainty])
        asides.append(say("{what}: {why}", what=sure, why=say("; ").join(issue.reasons)))
        asides += [] if issue.decisive else [say("a lesser issue")]
    aside = words(f"({say('; ').join(asides)})", issue.id) if asides else []
    stop = words(say(".")) if issue.lead or aside else []
    return [*joined([head, aside, marks], " "), *stop]


def _linchpins(cite: Citations) -> Iterator[list[Span]]:
    brief, say = cite.brief, cite.say
    alike: dict[tuple[bool, str], list[Linchpin]] = defaultdict(list)
    for one in brief.linchpins:
        alike[one.kind == "precondition", answers.instead(brief, one, say)].append(one)
    for (condition, result), own in alike.items():
        names = say(" or ").join(dict.fromkeys(f"“{one.text}”" for one in own))
        if condition:
            line = say("If the condition {names} fails, {result}.", names=names, result=result)
        else:
            line = say("Without {names} as a source, {result}.", names=names, result=result)
        yield words(plain(line), own[0].id if condition and len(own) == 1 else brief.id)
    if brief.verdict not in (None, "undecided") and not brief.linchpins and not brief.outcome:
        yield words(say("Without any one source, the verdict is the same."), brief.id)
