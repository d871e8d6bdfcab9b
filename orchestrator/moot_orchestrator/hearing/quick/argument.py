"""Each finding that takes a side is that side's claim, in its source's own words."""

from collections.abc import Sequence

from moot_graph.moves import Several
from moot_graph.moves.findings import Finding
from moot_graph.state import Debate
from moot_graph.weighing.evidence import takes_part
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import SIDES
from moot_orchestrator.hearing.quick import reading
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Decide


def steps(
    debate: Debate, found: Sequence[Finding] | None = None, key: str = "argue/", start: int = 0
) -> Agenda:
    found = findings.read_under(debate, reading.KEY) if found is None else found
    for side in SIDES:
        own = [one for one in found if one.side == side and takes_part(one)]
        if own and f"{key}{side}" not in debate.turns:
            claims = (
                findings.claim_on(debate, findings.claim_id(side, n), [one])
                for n, one in enumerate(own, start)
            )
            yield Decide(f"{key}{side}", debate.role_of(side), Several(moves=tuple(claims)))
