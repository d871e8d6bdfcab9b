"""Each role ranks the plans that are not vetoed, and doing none of them."""

from collections.abc import Iterator
from string import ascii_uppercase

from moot_graph.moves.deliberation import Ballot
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.hearing.thorough import views
from moot_orchestrator.hearing.thorough.views import Reply, Slots
from moot_orchestrator.protocols.council import plans
from moot_orchestrator.protocols.council.tally import VOTERS, Tally, plan_of
from moot_orchestrator.steps import Answer, Choose, Refused, View, Write

POINTS = {"quick": 3, "thorough": 12}  # for each side of a plan, the best first
TOKENS = 800


class Ranked(Reply):
    reason: str
    ranking: list[int]


def steps(debate: Debate) -> Iterator[Choose | Write]:
    tally = Tally(debate)
    ask = _choose if depth.name(debate) == "quick" else _rank
    return (ask(tally, role) for role in VOTERS if f"ballot/{role}" not in debate.turns)


def _shown(tally: Tally, n: int) -> Slots:
    debate, points = tally.debate, []
    for side in findings.SIDES:
        held = (one for one in tally.weighing.findings.values() if one.status == "stands")
        own = [one for one in held if (plan_of(one.finding), one.side) == (n, side)]
        for one in sorted(own, key=lambda one: -one.weight)[: POINTS[depth.name(debate)]]:
            caveats = debate.claims[str(one.claim)].caveats
            noted = (
                c for c in caveats if one.finding.id in (c.challenge.findings or [one.finding.id])
            )
            limits = [c.ruling.reason for c in noted if c.ruling]
            points.append(views.finding(one.finding) | {"side": side, "caveats": limits})
    return {
        "number": n,
        "text": tally.plans[n - 1] if n else "do nothing for now",
        "points": points,
        "lines": [
            {"text": line.text, "state": tally.compliance(n, line)}
            for line in (debate.open.setup.red_lines if n else ())
        ],
    }


def _choose(tally: Tally, role: str) -> Choose:
    # A small model chooses better between words than between letters.
    labels = ["Proceed"] if len(tally.allowed) == 1 else ascii_uppercase
    options = dict(zip(labels, tally.allowed, strict=False)) | {"Wait": 0}

    def read(answer: Answer) -> Ballot:
        chances = answer.chances
        return Ballot(shares={n: round(chances.get(label, 0), 4) for label, n in options.items()})

    shown = [_shown(tally, n) | {"label": label} for label, n in options.items()]
    view = View("council/vote", {"plans": shown, "seat": role.title()})
    return Choose(f"ballot/{role}", role, view, list(options), read)


def _rank(tally: Tally, role: str) -> Write:
    debate, numbers = tally.debate, [*tally.allowed, 0]

    def read(reply: Ranked) -> Ballot:
        if sorted(reply.ranking) != sorted(numbers):
            raise Refused(f"the ranking must have each of {', '.join(map(str, numbers))} once")
        shares = {n: round(1 - reply.ranking.index(n) / len(numbers), 4) for n in numbers}
        wrong = findings.fault(plans.before(debate), reply.reason, debate.found)
        return Ballot(shares=shares, reason="" if wrong else findings.flat(reply.reason))

    slots = {"question": debate.open.question, "plans": [_shown(tally, n) for n in numbers]}
    view = View("council/ballot", slots | {"seat": role.title()})
    return Write(f"ballot/{role}", role, view, Ranked, TOKENS, read)
