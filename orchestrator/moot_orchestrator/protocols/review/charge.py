"""The review's outcome, as its memo is to report it."""

from moot_graph.moves.memo import Sentence
from moot_graph.state import Debate
from moot_graph.weighing import weigh
from moot_orchestrator.protocols.review import case, drafts

SHOWN = ("supported", "contested")
STANDING = {
    "supported": "A review has found this root cause",
    "contested": "A review has found this root cause, though some records tell against it",
    "refuted": "A review has found no root cause. The records tell against what it suspected",
    "undecided": "A review has found no root cause. It suspects this, which no record shows",
}


def in_words(debate: Debate) -> str:
    if not (draft := drafts.last(debate)):
        return ""
    verdict = weigh(debate).verdict
    parts = [f"{STANDING[verdict]}: “{draft.cause}”"]
    if verdict in SHOWN:
        parts += [
            f"Its remedy is: “{draft.action}”",
            "The first sentence of the answer names the cause, and the first action is the remedy.",
            f"Under {case.CHAIN}, tell what happened in order of time.",
            f"Under {case.OTHERS}, say which other explanations are ruled out, and by what.",
        ]
    else:
        parts.append("The actions say what to find out next.")
    for name, word in drafts.objections(debate, drafts.number(debate)):
        parts.append(f"The {name} specialist objects: “{word.reason}”")
    return " ".join([*parts, "Never mention the review or its specialists."])


def sentences(debate: Debate) -> list[Sentence]:
    """Nothing is advised on a cause that is only suspected."""
    draft, weighing = drafts.last(debate), weigh(debate)
    if not draft or weighing.verdict not in SHOWN:
        return []
    own = (weighing.findings[key] for key in weighing.answers[0].findings)
    cites, verb = tuple(one.finding.id for one in own if one.side == "for"), draft.action.split()[0]
    return [
        Sentence(id="S1", section="answer", text=draft.cause, cites=cites),
        Sentence(id="S2", section="action", text=draft.action, cites=cites, lead=verb),
    ]
