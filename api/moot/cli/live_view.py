"""Shows the argument on stderr as it happens, with the time left."""

from types import TracebackType
from typing import Self

from rich.status import Status
from rich.text import Text

from moot.cli.output import progress
from moot.protocol_list import PROTOCOLS
from moot_graph import moves as m
from moot_graph.moves import deliberation
from moot_graph.state import Debate
from moot_orchestrator.report.transcript import describe

STYLES: dict[type, str] = {
    m.Claim: "bold",
    m.Challenge: "yellow",
    m.Ruling: "cyan",
    m.Failure: "red",
    m.Framing: "bold",
    m.Conclusion: "green",
    m.MetaQuestion: "cyan",
    m.Response: "",
    m.Pass: "",
    m.Judgment: "dim",
    m.Cleared: "dim",
}
CALLS_PER_ROUND = 9  # the guess until a round has been timed


def seconds_left(debate: Debate) -> float | None:
    usage, rules = debate.usage, debate.open.rules
    if not usage.calls:
        return None
    # The round under way counts as half done.
    done = debate.rounds - 0.5 if debate.rounds > 1 else usage.calls / CALLS_PER_ROUND
    left = usage.seconds / done * max(rules.rounds - done, 0.2)
    return min(left, max(rules.max_seconds - usage.seconds, 0)) if rules.max_seconds else left


class Live:
    def __init__(self) -> None:
        self.debate: Debate | None = None
        self._status = Status("", console=progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._status.stop()

    def __call__(self, debate: Debate) -> None:
        self.debate, move = debate, debate.last.move
        if not PROTOCOLS[debate.open.protocol].even_rounds:
            told = isinstance(move, m.Claim | m.Failure | m.Ruling | deliberation.Move)
            if told or (debate.last.call and not isinstance(move, m.Screening)):
                progress.print(describe(debate.last), style=STYLES.get(type(move)))
            return
        left = seconds_left(debate)
        if left is None:
            return
        time = f"about {round(left / 60)} min left" if left >= 90 else f"about {left:.0f} s left"
        where = f"Round {max(debate.rounds, 1)} of {debate.open.rules.rounds}, {time}"
        if isinstance(move, m.Claim | m.Pass):
            progress.print(f"\n{where} (debate {debate.id})", style="underline")
        if type(move) in STYLES:
            progress.print(f"  {describe(debate.last)}", style=STYLES[type(move)])
        # Started late, so that it does not draw over the first downloads' progress bars.
        if progress.is_terminal:
            self._status.update(Text(where))
            self._status.start()
