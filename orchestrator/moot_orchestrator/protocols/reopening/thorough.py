"""The examiner tests an objection on the passages. Author and referee then go on as ever.

Only the examiner sees the person's words, and it may raise nothing that no sentence prompts.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Challenge, Claim, Several
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, filtered
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import responses, room, rulings, selection, views
from moot_orchestrator.hearing.thorough.examination import CHECK_OF, CLAIMS_SHARE, Objections
from moot_orchestrator.hearing.thorough.views import Pages
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.reopening import case
from moot_orchestrator.steps import Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

LIKELIEST = 40  # sentences of the attached document that go before all others


def test(debate: Debate, claims: Sequence[Claim]) -> Agenda:
    def size(claim: Claim) -> int:
        return room.weight(views.claim(debate, claim))

    by_seat: dict[tuple[str, Side], list[Claim]] = {}
    for docket in (debate.claims[claim.id] for claim in claims):
        side = debate.findings[docket.claim.findings[0]].side or "for"
        by_seat.setdefault((docket.examiner, side), []).append(docket.claim)
    limit, most = int(room.for_view(debate) * CLAIMS_SHARE), depth.of(debate).claims_a_call
    runs = [
        (*seat, run) for seat in by_seat for run in room.packed(by_seat[seat], size, limit, most)
    ]
    yield Together(
        _hear(debate, case.key(debate, f"test/{n}"), *run) for n, run in enumerate(runs, 1)
    )


def _hear(debate: Debate, key: str, examiner: str, side: Side, claims: Sequence[Claim]) -> Agenda:
    yield Study(key, examiner, partial(_prepare, debate, key, examiner, claims))
    raised = debate.move(key, Several)
    if challenges := [m for m in (raised.moves if raised else ()) if isinstance(m, Challenge)]:
        yield from responses.steps(debate, f"{key}/respond", side, challenges)
        questioned = list(dict.fromkeys(challenge.target for challenge in challenges))
        yield from rulings.steps(debate, f"{key}/rule", questioned)


async def _prepare(
    debate: Debate, key: str, examiner: str, claims: Sequence[Claim], library: "Library"
) -> Write:
    cited = [quote for claim in claims for quote in claim.evidence]
    given, found = ([hit.quote for hit in case.hits(debate, step)] for step in ("given", "found"))
    near = [*given[:LIKELIEST], *cited, *found]
    wanted = [
        *await selection.load(library, [quote.id for quote in near]),
        *await selection.of_documents(library, dict.fromkeys(q.document_id for q in cited)),
        *await selection.load(library, [quote.id for quote in given[LIKELIEST:]]),
    ]
    budget = int(room.for_view(debate) * (1 - CLAIMS_SHARE))
    shown = selection.within(filtered.readable(debate, wanted), budget)
    pages = Pages.of(selection.in_reading_order(shown))
    view = views.view(
        debate,
        "objection",
        objection=debate.objections[-1].text,
        claims=[views.claim(debate, claim) for claim in claims],
        documents=pages.documents,
        most=debate.open.rules.challenge_limit,
    )

    def read(reply: Objections) -> Several:
        views.among((one.claim for one in reply.objections), (c.id for c in claims), "claim")
        return Several(moves=tuple(m for c in claims for m in _raised(debate, pages, c, reply)))

    return Write(key, examiner, view, Objections, room.for_reply(debate), read)


def _raised(debate: Debate, pages: Pages, claim: Claim, reply: Objections) -> Iterator[Challenge]:
    own = (one for one in reply.objections if one.claim.strip().upper() == claim.id.upper())
    prompted = [(one, pages.quote(one.sentence)) for one in own if one.sentence]
    for k, (one, quote) in enumerate(prompted[: debate.open.rules.challenge_limit], 1):
        named = views.among(one.findings, debate.findings, "finding")
        yield Challenge(
            id=f"{claim.id}-{case.name(debate, k)}",
            target=claim.id,
            check=CHECK_OF.get(one.ground, "case"),
            ground=one.ground,
            text=flat(one.question),
            quote=quote,
            objection=debate.objections[-1].text,
            findings=tuple(key for key in named if key in claim.findings),
        )
