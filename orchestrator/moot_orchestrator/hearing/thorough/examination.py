"""The other side questions each claim, its author answers, and the referee rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import CHECKS, Challenge, Check, Claim, Cleared, Several
from moot_graph.moves.findings import Selection
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_knowledge import passages
from moot_knowledge.search import own_and_others
from moot_orchestrator.hearing import depth, exhibits, filtered, findings
from moot_orchestrator.hearing.findings import SIDES, flat
from moot_orchestrator.hearing.thorough import responses, room, rulings, selection, views
from moot_orchestrator.hearing.thorough.views import Pages, Reply
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Look, Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

Ground = Literal[
    "misread", "corrected", "retracted", "bias", "confounder", "imprecise", "contradiction",
    "stale", "indirect", "condition", "limit", "logic",
]  # fmt: skip
CHECK_OF: dict[Ground, Check] = {
    "misread": "source",
    "corrected": "source",
    "retracted": "source",
    "indirect": "preconditions",
    "condition": "preconditions",
    "logic": "logic",
}  # the rest are of the case
NEAR = 3  # sentences from a claim's own documents, and as many from the others
SHORT = 5000  # bytes of a document that the examiner is shown whole
CLAIMS_SHARE, PASSAGES_SHARE = 0.3, 0.45  # of a view. The referee's adds what was said


class Objection(Reply):
    claim: str
    findings: list[str]
    sentence: int | None
    ground: Ground
    question: str


class Objections(Reply):
    objections: list[Objection]


def steps(debate: Debate, claims: Sequence[Claim], key: str = "hear/") -> Agenda:
    def size(claim: Claim) -> int:
        return room.weight(views.claim(debate, claim))

    limit, most = int(room.for_view(debate) * CLAIMS_SHARE), depth.of(debate).claims_a_call
    hearings = []
    for side in SIDES:
        by_author: dict[str, list[Claim]] = {}
        for claim in claims:
            if debate.findings[claim.findings[0]].side == side:
                by_author.setdefault(debate.claims[claim.id].author, []).append(claim)
        each = (room.packed(own, size, limit, most) for own in by_author.values())
        runs = enumerate((run for own in each for run in own), 1)
        hearings += [_hear(debate, f"{key}{side}/{n}", side, run) for n, run in runs]
    yield Together(hearings)


def _hear(debate: Debate, key: str, side: Side, claims: Sequence[Claim]) -> Agenda:
    examiner = debate.claims[claims[0].id].examiner
    yield Look(f"{key}/context", examiner, partial(_context, debate, claims))
    yield Study(f"{key}/examine", examiner, partial(_prepare, debate, key, side, claims))
    if not (raised := debate.move(f"{key}/examine", Several)):
        return  # a role that failed to answer has approved nothing
    challenges = [move for move in raised.moves if isinstance(move, Challenge)]
    yield from responses.steps(debate, f"{key}/respond", side, challenges)
    yield from rulings.steps(debate, f"{key}/rule", [claim.id for claim in claims])


async def _context(debate: Debate, claims: Sequence[Claim], library: "Library") -> Selection:
    """The quotes in their passages, every caution, the other side's quotes, and what is near."""
    cited = [quote for claim in claims for quote in claim.evidence]
    documents = list(dict.fromkeys(quote.document_id for quote in cited))
    issues, side = {claim.issue for claim in claims}, debate.findings[claims[0].findings[0]].side
    cautions = [one for one in debate.found if one.bearing == "caution"]
    cautions.sort(key=lambda one: one.evidence[0].document_id not in documents)
    contrary = [f for f in debate.found if f.issue in issues and f.side not in (None, side)]

    statements = [
        own_and_others.Statement(
            claim.statement, {q.document_id for q in claim.evidence}, NEAR + len(claim.evidence)
        )
        for claim in claims
    ]
    near = await own_and_others.find(library, statements, NEAR)
    whole = (await passages.of_documents(library.store, documents)).values()
    short = [own for own in whole if sum(map(selection.size, own)) <= SHORT]
    wanted = [
        *(quote.id for claim in claims for quote in exhibits.against(debate, claim)),
        *(quote.id for quote in findings.quotes(cautions)),
        *(finding.evidence[0].id for c in claims for finding in findings.of_claim(debate, c)),
        *(passage.id for own in short for passage in own),
        *(one.evidence[0].id for one in contrary),
        *(key for one in near for key in one.own),
        *(key for one in near for key in one.others),
    ]
    budget = int(room.for_view(debate) * PASSAGES_SHARE)
    readable = filtered.readable(debate, await selection.load(library, wanted))
    shown = selection.in_reading_order(selection.within(readable, budget))
    return Selection(batches=(tuple(passage.id for passage in shown),))


async def _prepare(
    debate: Debate, key: str, side: Side, claims: Sequence[Claim], library: "Library"
) -> Write:
    context = debate.move(f"{key}/context", Selection)
    assert context
    pages = Pages.of(await selection.load(library, context.batches[0]))
    view = views.view(
        debate,
        "examine",
        side=side,
        claims=[views.claim(debate, claim) | _hints(debate, claim) for claim in claims],
        documents=pages.documents,
        most=debate.open.rules.challenge_limit,
    )

    def read(reply: Objections) -> Several:
        views.among((one.claim for one in reply.objections), (c.id for c in claims), "claim")
        return Several(moves=tuple(m for c in claims for m in _raised(debate, pages, c, reply)))

    role = debate.claims[claims[0].id].examiner
    return Write(f"{key}/examine", role, view, Objections, room.for_reply(debate), read)


def _hints(debate: Debate, claim: Claim) -> views.Slots:
    """What people have taught moot about such a claim."""
    upheld = dict.fromkeys(one.text for one in exhibits.precedents(debate, claim))
    return {"objected": list(upheld), "likely": exhibits.likely_checks(debate, claim)}


def _raised(
    debate: Debate, pages: Pages, claim: Claim, reply: Objections
) -> Iterator[Challenge | Cleared]:
    own = [one for one in reply.objections if one.claim.strip().upper() == claim.id.upper()]
    own = own[: debate.open.rules.challenge_limit]
    checks = [CHECK_OF.get(one.ground, "case") for one in own]
    for n, (one, check) in enumerate(zip(own, checks, strict=True), 1):
        named = views.among(one.findings, debate.findings, "finding")
        yield Challenge(
            id=f"{claim.id}-Q{n}",
            target=claim.id,
            check=check,
            ground=one.ground,
            text=flat(one.question),
            quote=pages.quote(one.sentence) if one.sentence else None,
            findings=tuple(key for key in named if key in claim.findings),
        )
    yield from (Cleared(claim=claim.id, check=check) for check in CHECKS if check not in checks)
