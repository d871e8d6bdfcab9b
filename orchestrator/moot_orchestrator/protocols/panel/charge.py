"""Where the panel has come out, as its memo is to report it."""

from moot_graph.state import Debate
from moot_graph.weighing import weigh
from moot_orchestrator.protocols.panel import ending
from moot_orchestrator.protocols.panel.seats import seats


def in_words(debate: Debate) -> str:
    """Empty where the weighing is all that there is to report."""
    last = ending.rounds_heard(debate)
    said = ((seat, seat.reflection(last)) for seat in seats(debate))
    views = [f"The {seat.name}: “{one.reason}”" for seat, one in said if one and one.reason]
    if not views or (weighing := weigh(debate)).verdict == "undecided":
        return ""
    verdict, is_open = weighing.verdict, debate.frame and debate.frame.genre == "open"
    parts = [
        "answered by the first answer below" if is_open else verdict,
        f"leaning {weighing.lean}" if verdict == "contested" and weighing.lean else "",
        f"choosing “{weighing.choice.text}”" if weighing.choice and not is_open else "",
        f"with {weighing.certainty} certainty",
    ]
    return " ".join(
        [
            f"{', '.join(filter(None, parts))}.",
            "A panel has heard it, and these are its members' closing views.",
            *views,
            "Give the evidence on each concern of theirs, and say what the trade-off is where they",
            "differ. Their views are printed apart, so never mention the panel or its members.",
        ]
    )
