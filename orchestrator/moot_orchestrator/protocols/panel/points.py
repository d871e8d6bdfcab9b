"""The findings that await a speaker, and the claims that stand, as personas are shown them."""

from collections.abc import Iterable

from moot_graph.moves.findings import Finding
from moot_graph.moves.frame import Option
from moot_graph.standing import standings
from moot_graph.state import Debate, Docket
from moot_graph.weighing import weigh
from moot_graph.weighing.evidence import takes_part
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.thorough import views
from moot_orchestrator.hearing.thorough.views import Slots


def unclaimed(debate: Debate, round_: int) -> list[Finding]:
    """When that round began."""
    earlier = (docket.claim for docket in debate.claims.values() if docket.claim.round < round_)
    taken = {key for claim in earlier for key in claim.findings}
    return [one for one in debate.found if takes_part(one) and one.id not in taken]


def standing(debate: Debate, round_: int) -> list[Docket]:
    """The anchors that were made until the end of that round."""
    claims = standings(debate)
    heard = (docket for docket in debate.dockets if docket.claim.round <= round_)
    return [docket for docket in heard if claims[docket.id].status == "anchor"]


def behind(debate: Debate, dockets: Iterable[Docket]) -> list[Finding]:
    return [one for docket in dockets for one in findings.of_claim(debate, docket.claim)]


def shown(debate: Debate, docket: Docket) -> Slots:
    return views.claim(debate, docket.claim) | {
        "side": docket.side,
        "caveats": [one.ruling.reason for one in docket.caveats if one.ruling],
    }


def leading(debate: Debate) -> Option | None:
    """Among options, confidence is in the one that weighs the most so far."""
    return next(iter(weigh(debate).options), None)


def share(debate: Debate, weights: dict[str, float], option: str | None, doubt: float = 0) -> float:
    """Of these claims' weight, what speaks for the motion or for `option`. `doubt` is even."""
    rivals = bool(debate.frame and debate.frame.genre == "choice")
    pro = con = doubt / 2
    for key, weight in weights.items():
        docket = debate.claims[key]
        if docket.claim.option == option and docket.side == "for":
            pro += weight
        elif docket.claim.option == option or (rivals and docket.side == "for"):
            con += weight
    return pro / (pro + con) if pro + con else 0.5
