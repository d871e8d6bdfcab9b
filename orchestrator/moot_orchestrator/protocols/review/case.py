"""A review's issues, and its findings with the calls that they come from.

A call is named by its round and its place there. The findings of call 2.1 are F2.1.1, F2.1.2, ….
"""

from collections.abc import Iterable

from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.findings import Finding
from moot_graph.moves.frame import Frame, Issue
from moot_graph.state import Debate, natural, seat
from moot_knowledge.language.detection import NAMES, language_of
from moot_orchestrator.hearing.thorough import views
from moot_orchestrator.hearing.thorough.views import Slots
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import View

MODERATOR = "moderator"
CAUSE, CHAIN, OTHERS = "I1", "I2", "I3"


def frame(debate: Debate, cause: str = "") -> Frame:
    """Only a finding that shows the cause itself can decide it."""
    question = debate.open.question
    say = Wording.of(question)
    texts = {
        CAUSE: say("What was the cause?"),
        CHAIN: say("How did it lead to the event?"),
        OTHERS: say("What else was considered?"),
    }
    issues = (
        Issue(id=k, text=text, decisive=k == CAUSE, causal=False) for k, text in texts.items()
    )
    return Frame(
        genre="open",
        motion=cause or question,
        issues=tuple(issues),
        main=CAUSE,
        language=NAMES[language_of(question)],
    )


def view(debate: Debate, prompt: str, /, **slots: object) -> View:
    question = debate.open.question
    return View(prompt, {"question": question, "language": NAMES[language_of(question)], **slots})


def role(name: str) -> str:
    return f"specialist:{name}"


def calls(debate: Debate) -> dict[str, tuple[str, ToolResult]]:
    """By its name, each call's specialist and its result."""
    turns = sorted(debate.turns.values(), key=lambda turn: natural(turn.key))
    return {
        turn.key.split("/")[1]: (seat(turn.role)[1], turn.move)
        for turn in turns
        if isinstance(turn.move, ToolResult)
    }


def call_of(finding: Finding) -> str:
    return ".".join(finding.id[1:].split(".")[:2])


def round_of(call: str) -> int:
    return int(call.partition(".")[0])


def found(debate: Debate) -> list[Finding]:
    """The specialists' own, and none that an objection has brought since."""
    return [one for one in debate.found if f"query/{call_of(one)}/result" in debate.turns]


def specialist_of(debate: Debate, finding: Finding) -> str:
    return seat(debate.turns[f"query/{call_of(finding)}/result"].role)[1]


def shown(debate: Debate, findings: Iterable[Finding]) -> list[Slots]:
    return [
        views.finding(one)
        | {"who": specialist_of(debate, one) + " (follow-up)" * (round_of(call_of(one)) > 1)}
        for one in findings
    ]
