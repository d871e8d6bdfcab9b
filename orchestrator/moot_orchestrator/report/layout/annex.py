"""The evidence table, and how the brief was made."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from moot_orchestrator.report.brief import Brief, Coverage, Evidence, Finding
from moot_orchestrator.report.layout import sources
from moot_orchestrator.report.layout.blocks import Block, Row, Span, joined, section, words
from moot_orchestrator.report.layout.citations import Citations
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

NAMED = 12  # of the documents that gave nothing
OPENING = 40  # characters of a quote that an earlier row holds in full
KINDS = {"result": "reported result"}
ASIDE = {"context": "not weighed", "open": "not examined", "rejected": "rejected"}


def evidence(cite: Citations, references: bool) -> Iterator[Block]:
    say = cite.say
    first: dict[tuple[str, str], int] = {}
    rows = []
    for key, n in cite.numbers.items():
        own = cite.findings[key].evidence
        earlier = [first.setdefault((quote.document, quote.quote), n) for quote in own]
        # A row always has its own result in full. What it shares is usually the study's method.
        shared = {q.quote: k for q, k in zip(own[1:], earlier[1:], strict=True) if k != n}
        rows.append(_row(n, cite.findings[key], say, references, shared))
    columns = ["", say("finding"), say("design"), say("who, where"), say("source")]
    blocks = [Block(style="table", columns=columns, rows=rows)]
    rest = [one for key, one in cite.findings.items() if key not in cite.numbers]
    if rows and rest:
        line = say(
            "Findings not cited above: {n} ({stand} weighed, {fell} rejected). "
            "The CSV and JSON exports hold them all.",
            n=len(rest),
            stand=sum(one.status == "stands" for one in rest),
            fell=sum(one.status == "rejected" for one in rest),
        )
        blocks.append(Block.of("source", line, node=cite.brief.id))
    yield from section(say("Evidence"), blocks, "annex" if cite.brief.memo else "heading")


def _row(
    number: int, finding: Finding, say: Wording, references: bool, shared: dict[str, int]
) -> Row:
    quotes, node = finding.evidence, finding.id
    where = sources.named(quotes, say, titled=references)
    if finding.study and finding.study not in where:
        where = plain(finding.study) + say("; ") + where
    address = plain(quotes[0].url or "") if references else ""
    proofs = say.prose(sources.fingerprint(quote, say) for quote in quotes) if references else ""
    who = (finding.size, finding.place, finding.period)
    cells = [
        words(str(number), node),
        joined([_quotes(quotes, node, shared, say), words(proofs, node, "fine")], " "),
        words(say(", ").join(_design(finding, say)), node),
        words(plain(say("; ").join(filter(None, who))), node),
        joined([words(where, node), words(address, node, "fine")], " "),
    ]
    return Row(cells=cells, number=number, node=node)


def _quotes(quotes: list[Evidence], node: str, shared: dict[str, int], say: Wording) -> list[Span]:
    """A row means little without its table's caption, or an item without its list's lead-in."""
    parts = []
    for caption, own in groupby(quotes, lambda quote: quote.caption):
        first, *rest = own
        lead_in = first.context if first.context.endswith((":", "：")) else ""
        said = caption or lead_in * all(lead_in != one.quote for one in quotes)
        parts += [words(plain(said), node, "emphasis")]
        parts += [words(_quoted(one.quote, shared, say), node) for one in (first, *rest)]
    return joined(parts, " ")


def _quoted(quote: str, shared: dict[str, int], say: Wording) -> str:
    if quote not in shared or len(quote) <= 2 * OPENING:
        return f"“{plain(quote)}”"
    opening = plain(quote)[:OPENING]
    return f"“{opening.rpartition(' ')[0] or opening} …” " + say("(as in [{n}])", n=shared[quote])


def _design(finding: Finding, say: Wording) -> Iterator[str]:
    if finding.kind != "result" or not finding.design:
        yield say.logged(KINDS.get(finding.kind, finding.kind))
    if finding.design and (finding.kind == "result" or finding.design != "statement"):
        yield say.logged(finding.design)
    flags = {
        say("second-hand"): finding.second_hand,
        say("indirect"): finding.bearing == "indirect",
        say("interested source"): finding.interested,
        say("outcome not in these documents"): finding.outcome_unknown,
    }
    yield from (flag for flag, holds in flags.items() if holds)
    if finding.status in ASIDE:
        yield say(ASIDE[finding.status])


def method(brief: Brief) -> Iterator[Block]:
    say = Wording(brief.language)
    base = say("Evidence base") + say(" (as of {day}): ", day=brief.as_of) + brief.evidence_base
    argued = (
        brief.proposition and say("Argued as: {proposition}", proposition=brief.proposition),
        brief.verdict and say("Verdict: {verdict}.", verdict=say.logged(brief.verdict)),
        brief.parent and say("A new version of debate {id}.", id=brief.parent),
    )
    read = _read(brief.coverage, say) if brief.coverage else ()
    lines = (say.prose(read), base, say.prose(argued), say.prose(_models(brief, say)))
    items = [Block.of("item", plain(line), node=brief.id) for line in lines]
    yield from section(say("How this brief was made"), items)
    yield Block.of("footer", footer(brief, say))


def _read(coverage: Coverage, say: Wording) -> Iterator[str]:
    if coverage.in_full:
        yield say.count(
            coverage.documents,
            "The one document was read in full.",
            "All {n} documents were read in full.",
        )
    else:
        template = (
            "Passages read: {passages_read:,} of {about}{passages:,}, "
            "in {documents_read:,} of {documents:,} documents."
        )
        yield say(template, about=say("about ") * coverage.estimated, **dict(coverage))
    if nothing := coverage.gave_nothing:
        more = [say("{n} more", n=len(nothing) - NAMED)] * (len(nothing) > NAMED)
        yield say("Nothing was found in {names}.", names=say.listed([*nothing[:NAMED], *more]))
    if coverage.sentences_dropped:
        yield say.count(
            coverage.sentences_dropped,
            "1 sentence failed its checks and was dropped from the memo.",
            "{n} sentences failed their checks and were dropped from the memo.",
        )


def _models(brief: Brief, say: Wording) -> Iterator[str]:
    if brief.depth:
        yield say("Depth: {depth}.", depth=say.logged(brief.depth))
    roles = defaultdict(list)
    for role, model in brief.models.items():
        roles[model].append(role)
    names = [
        f"{model} ({', '.join(own)})" if roles.keys() - {model} else model
        for model, own in roles.items()
    ]
    if names:
        yield say.count(len(names), "Model: ", "Models: ") + say("; ").join(names)


def footer(brief: Brief, say: Wording) -> str:
    cost = brief.cost and say(
        " Cost: {amount} {currency}.",
        amount=f"{Decimal(f'{brief.cost.amount:.3g}'):f}",
        currency=plain(brief.cost.currency),
    )
    return say(
        "Debate {id}: {rounds}, ended by {end}. {calls}, {prompt_tokens:,} "
        "prompt tokens ({cached_tokens:,} cached), {completion_tokens:,} completion tokens.",
        id=brief.id,
        rounds=say.count(brief.rounds, "1 round", "{n} rounds"),
        end=say.logged(brief.ended_by),
        calls=say.count(brief.usage.calls, "1 model call", "{n} model calls"),
        **brief.usage.model_dump(exclude={"calls"}),
    ) + (cost or "")
