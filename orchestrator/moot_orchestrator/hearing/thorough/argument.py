"""Each side makes claims from the findings that favour it. None is left out."""

from collections.abc import Iterator, Sequence
from functools import partial

from moot_graph.moves import Claim, Detail, Precondition, Several
from moot_graph.moves.findings import Finding
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.weighing.evidence import takes_part
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import SIDES, flat
from moot_orchestrator.hearing.thorough import reading, room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Write

KEY = "argue/"
PRECONDITIONS = 2


class Needed(Reply):
    condition: str
    essential: bool


class Made(Reply):
    findings: list[str]
    claim: str
    why_it_matters: str
    holds_if: list[Needed]


class Claims(Reply):
    claims: list[Made]


def steps(
    debate: Debate, found: Sequence[Finding] | None = None, key: str = KEY, start: int = 0
) -> Agenda:
    """Each side's claims are numbered from its `start`th."""
    found = findings.read_under(debate, reading.KEY) if found is None else found
    yield Together([step] for side in SIDES for step in _side(debate, side, found, key, start))


def _side(
    debate: Debate, side: Side, found: Sequence[Finding], key: str, start: int
) -> Iterator[Write]:
    own = [one for one in found if one.side == side and takes_part(one)]
    own.sort(key=lambda one: (one.option or "", one.issue))
    runs = room.packed(own, lambda one: room.weight(views.finding(one)), room.for_view(debate))
    for n, run in enumerate(runs, 1):
        view = views.view(debate, "argue", side=side, findings=list(map(views.finding, run)))
        read = partial(_claims, debate, side, {one.id: one for one in run}, start)
        role, tokens = debate.role_of(side), room.for_reply(debate)
        yield Write(f"{key}{side}/{n}", role, view, Claims, tokens, read)
        start += len(run)


def _claims(
    debate: Debate, side: Side, shown: dict[str, Finding], start: int, reply: Claims
) -> Several:
    left = dict(shown)
    drafts: list[tuple[list[Finding], Made | None]] = []
    for made in reply.claims:
        cited = [left[key] for key in views.among(made.findings, shown, "finding") if key in left]
        # A claim has one side, and so one option.
        if own := [left.pop(one.id) for one in cited if one.option == cited[0].option]:
            drafts.append((own, made))
    drafts += [([one], None) for one in left.values()]
    moves: list[Claim | Detail] = []
    for n, (own, given) in enumerate(drafts, start):
        claim = findings.claim_on(
            debate, findings.claim_id(side, n), own, given.claim if given else None
        )
        moves += [claim, _detail(debate, claim.id, own, given)]
    return Several(moves=tuple(moves))


def _detail(debate: Debate, claim: str, own: Sequence[Finding], made: Made | None) -> Detail:
    """What adds a figure or a name is left out."""

    def usable(text: str) -> str | None:
        return None if findings.fault(debate, text, own) else flat(text).rstrip(".") or None

    needed = [
        Precondition(text=text, essential=one.essential)
        for one in (made.holds_if if made else ())
        if (text := usable(one.condition))
    ]
    return Detail(
        claim=claim,
        rationale=usable(made.why_it_matters) if made else None,
        place=own[0].place if len({one.place for one in own}) == 1 else None,
        preconditions=tuple(needed[:PRECONDITIONS]),
    )
