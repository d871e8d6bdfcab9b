"""The progress line, and the time that it says is left."""

import io
import sys
from datetime import timedelta

import pytest

from logs import opened, then
from moot_graph import moves as m
from moot_graph import progress, state
from moot_graph.progress import Bar, about
from moot_orchestrator.hearing import pace


class Terminal(io.StringIO):
    def isatty(self):
        return True

    @property
    def lines(self):
        """What is on the screen, where a carriage return writes over its line."""
        shown = []
        for line in self.getvalue().split("\n"):
            text = ""
            for part in line.split("\r"):
                text = part + text[len(part) :]
            shown.append(text.rstrip())
        return shown


def test_tasks_share_one_line_which_printing_and_their_end_leave_clean(monkeypatch):
    monkeypatch.setattr(progress, "UNSHOWN_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with Bar(desc="Framing the question", total=1) as outer:
        # As huggingface_hub makes its bars.
        with Bar(desc="weights", total=4, position=1, leave=True, unit="B") as download:
            download.update(1)
            download.refresh()
            outer.refresh()
            assert screen.lines == ["weights:  25%|#####               | about 5 s left"]
            with progress.aside():
                print("Loading.", file=screen)
            assert [line[:8] for line in screen.lines] == ["Loading.", "weights:"]
        outer.refresh()
        assert screen.lines[1].startswith("Framing the question")
        assert list(Bar("ab", "Verifying")) == ["a", "b"]
    assert screen.lines == ["Loading.", ""]


def test_a_log_gets_no_line(capsys, monkeypatch):
    monkeypatch.setattr(progress, "UNSHOWN_SECONDS", 0)
    assert sum(Bar(range(4), "Verifying")) == 6
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(0.2, "5 s"), (43, "45 s"), (58, "1 min"), (9000, "2.5 h")],
)
def test_a_time_is_rounded_as_an_estimate(seconds, said):
    assert about(seconds) == f"about {said}"


def called(debate, start, end, tokens=0):
    last = debate.last
    usage = m.Usage(calls=1, seconds=end - start, prompt_tokens=tokens)
    call = m.Call(model="m", prompt_hash="", usage=usage)
    time = debate.turns["open"].time + timedelta(seconds=end)
    place = {"seq": last.seq + 1, "key": f"call/{last.seq}", "previous": last.hash, "time": time}
    turn = last.model_copy(update=place | {"move": m.Pass(round=1), "call": call})
    return state.step(debate, turn.sealed())


def test_calls_that_go_side_by_side_are_waited_for_once():
    shelf = m.Shelf(documents={}, characters=0, passages=0, expected=m.Usage(calls=40))
    debate = then(opened(), "referee", shelf, "shelf")
    for start, end in [(0, 10), (10, 18), (10, 20), (10, 21), (21, 30)]:
        debate = called(debate, start, end)
    assert pace.in_a_row(debate) == 3
    assert pace.still_in_a_row(debate, slots=12) == pace.IN_A_ROW - 3
    assert pace.still_in_a_row(debate, slots=1) == 35


def test_a_long_first_call_does_not_set_the_pace_of_the_rest():
    expected = m.Usage(calls=35, prompt_tokens=6000)
    shelf = m.Shelf(documents={}, characters=0, passages=0, expected=expected)
    debate = called(then(opened(), "referee", shelf, "shelf"), 0, 10, tokens=500)
    assert pace.one_by_one(debate) == 110
    for start in range(10, 20, 2):
        debate = called(debate, start, start + 2, tokens=200)
    assert pace.one_by_one(debate) == 2 * 29
