"""The Arbiter finds sources that cannot both be right. Of two, the higher authority stands."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Challenge, Retrieval, Ruling, Several
from moot_graph.moves.deliberation import Contradiction
from moot_graph.moves.findings import Finding, Reading
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator import referee
from moot_orchestrator.hearing import depth, shelf
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import cross_examination
from moot_orchestrator.protocols.council.exhibits import exhibit
from moot_orchestrator.protocols.council.tally import ARBITER, Tally, authority, plan_of
from moot_orchestrator.steps import Answer, Choose, Decide, Look, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

KEY, APPEAL, SETTLED = "clash/", "appeal/", "settle"
SEARCHED = 6
READ = {"quick": 2, "thorough": SEARCHED}
HIGHER = "a source of higher authority contradicts it"
EQUAL = "sources of equal authority disagree"


class Clash(Reply):
    one: str
    other: str
    reason: str


class Clashes(Reply):
    contradictions: list[Clash]


def steps(debate: Debate) -> Agenda:
    if SETTLED in debate.turns:
        return
    tally = Tally(debate)
    live = (one for one in tally.weighing.findings.values() if one.status == "stands")
    found = [one.finding for one in live if plan_of(one.finding) in tally.allowed]
    yield from _hear(debate, KEY, found)
    if cross_examination.goes_on(debate) or any(key.startswith(APPEAL) for key in debate.turns):
        # As they were before any appeal, which may close them.
        first = (m for key, t in debate.turns.items() if key.startswith(KEY) for m in t.moves)
        pairs = [(m.one, m.other) for m in first if isinstance(m, Contradiction)]
        tied = (keys for keys in pairs if len({authority(debate.findings[k]) for k in keys}) == 1)
        disputed = {key for keys in tied for key in keys}
        yield from _hear(debate, APPEAL, [one for one in debate.found if one.id in disputed])
    yield Decide(SETTLED, ARBITER, Several(moves=tuple(_settlements(tally))))


def _hear(debate: Debate, key: str, found: Sequence[Finding]) -> Agenda:
    """A large model sees every finding at once. A small one, or an appeal, needs a search."""
    quick = depth.name(debate) == "quick"
    if quick or key == APPEAL:
        search = partial(_against, debate, key == APPEAL)
        yield Together([Look(key + one.id, ARBITER, partial(search, one))] for one in found)
    brought = [
        (one, hit, _as_finding(debate, f"{one.id}{key[0]}{n}", one, hit.quote))
        for one in found
        for n, hit in enumerate(shelf.hits(debate, key + one.id), 1)
    ]
    if quick:
        yield Together([_read(debate, key, *each)] for each in brought)
        return
    shown = list({one.evidence: one for one in (*(new for *_, new in brought), *found)}.values())
    shown.sort(key=lambda one: (plan_of(one), one.issue))
    runs = room.packed(shown, lambda one: room.weight(views.finding(one)), room.for_record(debate))
    if len(shown) > 1 and (brought or key != APPEAL):
        yield Together([_find(debate, f"{key}{n}", run)] for n, run in enumerate(runs, 1))


async def _against(debate: Debate, higher: bool, found: Finding, library: "Library") -> Retrieval:
    quote = found.evidence[0]
    hits = await library.evidence(quote.text, "against", debate.open.focus, SEARCHED)
    others = (hit for hit in hits if hit.quote.document != quote.document)
    wanted = [hit for hit in others if not higher or authority(hit.quote) < authority(quote)]
    read = tuple(wanted[: READ[depth.name(debate)]])
    return Retrieval(purpose="objections", query=quote.text, hits=read)


def _as_finding(debate: Debate, key: str, against: Finding, quote: Quote) -> Finding:
    """The finding that already has this sentence, if there is one."""
    known = (one for one in debate.found if one.side and quote.id == one.evidence[0].id)
    return next(known, None) or exhibit(debate, key, against.issue, plan_of(against), [quote])


def _logged(debate: Debate, pairs: Sequence[tuple[Finding, Finding, str]]) -> Several:
    new = {found.id: found for one, other, _ in pairs for found in (one, other)}
    brought = tuple(one for key, one in new.items() if key not in debate.findings)
    clashes = (Contradiction(one=a.id, other=b.id, reason=why) for a, b, why in pairs)
    return Several(moves=(*[Reading(passages=(), findings=brought)] * bool(brought), *clashes))


def _read(debate: Debate, key: str, one: Finding, hit: Hit, other: Finding) -> Choose:
    def read(answer: Answer) -> Several:
        bearing, _ = referee.rule(answer, hit.odds or (0, 0))
        return _logged(debate, [(one, other, "")] * (bearing == "against"))

    view = referee.view(one.evidence[0].text, hit.quote.text)
    return Choose(f"{key}{one.id}/{hit.quote.id}", ARBITER, view, referee.OPTIONS, read)


def _find(debate: Debate, key: str, found: Sequence[Finding]) -> Write:
    shown = {one.id: one for one in found}

    def read(reply: Clashes) -> Several:
        named = ((views.among([c.one, c.other], shown, "finding"), c) for c in reply.contradictions)
        pairs = [(shown[k[0]], shown[k[1]], flat(c.reason)) for k, c in named if len(k) == 2]
        return _logged(debate, pairs)

    view = View("council/contradictions", {"findings": list(map(views.finding, found))})
    return Write(key, ARBITER, view, Clashes, room.for_reply(debate), read)


def _settlements(tally: Tally) -> Iterator[Challenge | Ruling]:
    found = tally.debate.findings
    beaten = [(found[key], other, HIGHER) for key, other in tally.outranked.items()]
    tied = [(*pair, EQUAL) for both in tally.open for pair in (both, both[::-1])]
    for n, (one, other, reason) in enumerate([*beaten, *tied], 1):
        weighed = tally.weighing.findings[one.id]
        if weighed.claim and weighed.status == "stands":
            claim, key = tally.debate.claims[weighed.claim].claim, f"{weighed.claim}-tier{n}"
            yield Challenge(
                id=key,
                target=claim.id,
                check="case",
                ground="contradiction",
                text="Can both sources be right?",
                quote=other.evidence[0],
                findings=(one.id,),
            )
            spares = tuple(own for own in claim.findings if own != one.id and reason == HIGHER)
            yield Ruling(
                challenge=key,
                upheld=reason == HIGHER,
                reason=reason,
                caveat=reason == EQUAL,
                spares=spares,
            )
