"""Shows the argument on stderr as it happens, above a line with the time left."""

import threading
from collections.abc import Iterator
from time import monotonic
from types import TracebackType
from typing import Self

from moot import servers
from moot.cli.output import progress
from moot.settings import Settings
from moot_graph import moves as m
from moot_graph.moves import deliberation
from moot_graph.moves.findings import Reading
from moot_graph.moves.frame import Frame
from moot_graph.progress import Bar, about
from moot_graph.state import Debate
from moot_orchestrator.hearing import pace
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.transcript import describe

STYLES: dict[type, str] = {
    m.Claim: "bold",
    m.Challenge: "yellow",
    m.Ruling: "cyan",
    m.Failure: "red",
    m.Response: "",
}


class _Line(Bar):
    layout = "{desc}"


class Live:
    def __init__(self, framing: bool = False) -> None:
        """With `framing`, it ends at the frame, which is the result and so no news."""
        self._framing = framing
        self.debate: Debate | None = None
        self._slots = servers.slots(Settings.load(), "referee")
        self._line: Bar | None = None
        self._stage = ""
        self._began: tuple[float, int] | None = None  # when, and after how many calls in a row
        self._end: float | None = None
        self._told = False  # the time left, in this stage
        self._over = threading.Event()
        self._ticking = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._over.set()
        if self._line is not None:
            self._ticking.join()
            self._line.close()

    def __call__(self, debate: Debate) -> None:
        self.debate = debate
        if self._framing and debate.usage.calls:
            return
        if self._line is None:
            self._line = _Line()
            self._ticking.start()
        for text, style in _news(debate):
            progress.print(plain(text), style)
        self._time(debate)
        if (stage := pace.stage(debate)) != self._stage:
            self._stage, self._told = stage, False
        # A log has no line to draw over, and is told once a stage.
        if self._line.disable and self._end and not self._told and debate.status == "running":
            self._told = True
            progress.print(self._where())

    def _time(self, debate: Debate) -> None:
        """The clock starts with the first call, since a download may come before it."""
        if not ((call := debate.last.call) and call.usage.calls):
            return
        if self._slots == 1:
            self._end = monotonic() + pace.one_by_one(debate)
            return
        now, done = monotonic(), pace.in_a_row(debate)
        since, before = self._began = self._began or (now - call.usage.seconds, done - 1)
        left = pace.still_in_a_row(debate, self._slots) * (now - since) / max(1, done - before)
        self._end = now + left

    def _where(self) -> str:
        if self._end is None:
            return self._stage
        left = self._end - monotonic()
        return f"{self._stage}: " + (f"{about(left)} left" if left > 0 else "longer than expected")

    def _tick(self) -> None:
        while self._line is not None and not self._over.wait(0.5):
            self._line.set_description_str(self._where())


def _news(debate: Debate) -> Iterator[tuple[str, str | None]]:
    turn = debate.last
    for move in turn.moves:
        if isinstance(move, m.Shelf):
            yield describe(turn), None
            limit = debate.open.rules.max_cost
            if limit and (move.cost or 0) > limit:
                yield f"That is over the limit of {limit:g}, so it may be cut short.", "yellow"
        elif isinstance(move, m.Sitting):
            models = ", ".join(dict.fromkeys(move.models.values()))
            yield f"The depth is {move.depth}, with {models}.", None
        elif isinstance(move, Frame):
            yield from ((f"Option {one.id}: {one.text}", "bold") for one in move.options)
            yield from ((f"Issue {one.id}: {one.text}", "bold") for one in move.issues)
        elif isinstance(move, Reading):
            for one in (one for one in move.findings if one.bearing != "background"):
                side = " ".join(filter(None, (one.side or one.bearing, one.option)))
                yield f"Found ({side}): {one.text} [{one.evidence[0].cited_as}]", "green"
        elif type(move) in STYLES or isinstance(move, deliberation.Move):
            yield describe(turn.model_copy(update={"move": move})), STYLES.get(type(move))
