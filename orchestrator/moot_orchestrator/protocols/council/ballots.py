"""Each role ranks the plans that are not vetoed, and doing none of them."""

from collections.abc import Iterator
from string import ascii_uppercase

from moot_graph.moves.deliberation import Ballot
from moot_graph.state import Debate
from moot_orchestrator.hearing import views
from moot_orchestrator.protocols.council.tally import VOTERS, Tally, plan_of
from moot_orchestrator.steps import Answer, Choose, View


def steps(debate: Debate) -> Iterator[Choose]:
    tally = Tally(debate)
    # A small model chooses better between words than between letters.
    labels = ["Proceed"] if len(tally.allowed) == 1 else ascii_uppercase
    options = dict(zip(labels, tally.allowed, strict=False)) | {"Wait": 0}
    plans = [
        {
            "label": label,
            "text": tally.plans[n - 1] if n else "do nothing for now",
            "points": [
                {"side": docket.side, "claim": docket.claim.statement}
                for docket in tally.standing
                if plan_of(docket) == n
            ],
        }
        for label, n in options.items()
    ]

    def read(answer: Answer) -> Ballot:
        shares = answer.shares or {answer.word: 1.0}
        return Ballot(shares={n: round(shares.get(label, 0), 4) for label, n in options.items()})

    for role in VOTERS:
        slots = {"plans": plans, "seat": role.title(), "options": views.listed(list(options))}
        view = View("council/vote", slots)
        yield Choose(f"ballot/{role}", role, view, list(options), read)
