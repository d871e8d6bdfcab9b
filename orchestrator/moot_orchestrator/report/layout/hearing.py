"""The claims: those that anchor the answer, how the others were tested, and which fell."""

from collections.abc import Iterator, Sequence

from moot_orchestrator.report.brief import Claim, Question
from moot_orchestrator.report.layout import sources
from moot_orchestrator.report.layout.blocks import Block, Span, joined, section, words
from moot_orchestrator.report.layout.citations import Citations
from moot_orchestrator.report.plain_text import capital, plain
from moot_orchestrator.report.translations import Wording

# So many are told, and the rest are counted.
TESTED, REJECTED, NAMED = 5, 8, 3
ASKS = ("?", "？")
ROLES = {"proponent": "The Proponent", "skeptic": "The Skeptic", "referee": "The referee"}


def anchors(cite: Citations) -> Iterator[Block]:
    brief, say = cite.brief, cite.say
    yield from section(say("Anchors"), [_anchor(cite, claim) for claim in brief.anchors])
    if claim := brief.unproven:
        yield from section(say("Unproven"), [_item(claim, cite, [_said(cite, claim, True)], True)])


def tests(cite: Citations) -> Iterator[Block]:
    brief, say = cite.brief, cite.say
    told = {entry.node for part in brief.sections for entry in part.entries}
    standing = [one for one in (*brief.anchors, *brief.other_anchors) if _asked(cite, one)]
    standing.sort(key=lambda one: one not in brief.anchors and not _held_against(cite, one))
    tested = [_item(one, cite, [_said(cite, one)], True) for one in standing[:TESTED]]
    yield from section(say("How the claims were tested"), [_tally(cite), *tested])
    fallen = [one for one in brief.rejected if one.status != "superseded" and one.id not in told]
    for heading, claims in ((say("Rejected, and why"), fallen), (say("Still open"), brief.open)):
        items = [_item(one, cite, [_said(cite, one)], True) for one in claims[:REJECTED]]
        if more := len(claims[REJECTED:]):
            line = say("{n} more are in the CSV and JSON exports.", n=more)
            items.append(Block.of("item", line, node=brief.id))
        yield from section(heading, items)


def _item(claim: Claim, cite: Citations, parts: list[list[Span]], heard: bool = False) -> Block:
    spans = joined([*parts, *(_examination(cite, claim) if heard else ())], cite.say.space)
    return Block(style="item", spans=spans, node=claim.id)


def _anchor(cite: Citations, claim: Claim) -> Block:
    say = cite.say
    side = say.ended(capital(say.logged(claim.side or "no side")))
    said = claim.statement or " ".join(f"“{quote.quote}”" for quote in claim.evidence)
    # A forecast or another's words must not read as a fact, and so keep their speaker.
    found = cite.behind([claim.id])
    if claim.text and all(one.kind != "result" or one.second_hand for one in found):
        said = claim.text
    notes = [
        say("It holds only if: {text}", text=say.ended(condition.text))
        for condition in claim.preconditions
        if condition.essential
    ]
    if prior := claim.prior:
        template = "First argued in debate {id} ({day}): “{question}”"
        notes.append(say(template, id=prior.debate, day=prior.settled, question=prior.question))
    statement = cite.cited(said, cite.marks([claim.id]), claim.id)
    return _item(
        claim, cite, [words(side, claim.id, "strong"), statement, words(say.prose(notes), claim.id)]
    )


def _tally(cite: Citations) -> Block:
    brief, say = cite.brief, cite.say
    last = [claim for claim in brief.claims if claim.status != "superseded"]
    stand = len(brief.anchors) + len(brief.other_anchors)
    line = say(
        "Claims made: {made}. Objections raised: {raised}. Claims narrowed: {narrowed}, "
        "rejected: {rejected}, standing: {stand}.",
        made=len(last),
        raised=sum(len({one.text for one in _asked(cite, claim)}) for claim in last),
        narrowed=sum(claim.revises is not None for claim in last),
        rejected=len(last) - stand - len(brief.open),
        stand=stand,
    )
    return Block.of("text", line if last else "", node=brief.id)


def _lineage(cite: Citations, claim: Claim) -> list[Claim]:
    earlier = cite.claims.get(claim.revises or "")
    return [*_lineage(cite, earlier), claim] if earlier else [claim]


def _asked(cite: Citations, claim: Claim) -> list[Question]:
    return [question for one in _lineage(cite, claim) for question in one.questions]


def _held_against(cite: Citations, claim: Claim) -> bool:
    return any(one.caveat or one.status == "upheld" for one in _asked(cite, claim))


def _said(cite: Citations, claim: Claim, numbered: bool = False) -> list[Span]:
    """Wording that was at fault is not repeated: its quote stands in for it."""
    say, found = cite.say, cite.behind([claim.id])
    if numbered:
        cite.marks([claim.id])
    marks = cite.known_marks(found)
    if claim.statement is None:
        return cite.cited(sources.quoted(claim.evidence[0], say), marks, claim.id)
    names = [*dict.fromkeys(sources.name(one) for one in found)]
    where = say("; ").join(names[:NAMED] + ["…"] * (len(names) > NAMED))
    statement = words(plain(claim.statement).rstrip(".。"), claim.id, "emphasis")
    return [*statement, *words(" "), *(marks or words(f"({where})", claim.id)), *words(say("."))]


def _examination(cite: Citations, claim: Claim) -> Iterator[list[Span]]:
    """The objection that mattered most, what its author did, and how it ended."""
    say, lineage = cite.say, _lineage(cite, claim)
    question = _telling([*claim.questions, *_asked(cite, claim)])
    if question and question.text != question.ruling:
        template = "{who} objected: {text}"
        if question.text.endswith(ASKS):
            template = "{who} asked: “{text}”"
        who = say("A reader") if question.by_reader else _who(question.role, say)
        yield cite.retold(say(template, who=who, text=say.ended(question.text)), claim.id)
    if question and question.evidence and not question.text.endswith(ASKS):
        against = say("Set against it: {quote}.", quote=sources.quoted(question.evidence, say))
        yield words(against, claim.id)
    author = _who(claim.author or "", say)
    if len(lineage) > 1:
        yield words(say("{who} narrowed it to these words.", who=author), claim.id)
    elif claim.reply and claim.reply.position == "concede":
        yield words(say("{who} conceded.", who=author), claim.id)
    yield cite.retold(_ending(cite, claim, question), claim.id)


def _telling(questions: Sequence[Question]) -> Question | None:
    def order(one: Question) -> tuple[bool, ...]:
        return (not one.by_reader, one.status != "upheld", not one.caveat)

    return min(questions, key=order, default=None)


def _ending(cite: Citations, claim: Claim, question: Question | None) -> str:
    say = cite.say
    if claim.status == "proposed":
        return say.ended(capital(claim.reason or ""))
    if claim.status != "anchor":
        line = say("Rejected: {reason}", reason=say.ended(claim.reason or ""))
        spared = sum(cite.findings[key].status == "stands" for key in claim.findings)
        left = spared and say.count(
            spared, "1 of its findings is still weighed.", "{n} of its findings are still weighed."
        )
        return say.prose([line, left or None])
    caveat = next((one for one in (question, *claim.questions) if one and one.caveat), None)
    if caveat and caveat.ruling:
        return say("It stands, with a caveat: {reason}", reason=say.ended(caveat.ruling))
    if question and question.status == "dismissed" and question.ruling:
        return say("It stands: {reason}", reason=say.ended(question.ruling))
    return say("It stands.")


def _who(role: str, say: Wording) -> str:
    return say(ROLES[role]) if role in ROLES else capital(role.rpartition(":")[2])
