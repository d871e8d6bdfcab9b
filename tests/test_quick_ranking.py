"""Which of the sentences that were found a small model reads first."""

import pytest

from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_orchestrator.hearing.quick.ranking import in_turn, plainest_first


def hit(text, document="a.md", odds=(0, 0), **more):
    quote = Quote(
        id=text, text=text, start=0, end=len(text), document=document, version="1", title="", **more
    )
    return Hit(quote=quote, score=1, odds=odds)


def test_searches_take_turns_and_a_sentence_comes_once():
    a, b, c = map(hit, "abc")
    assert in_turn([[a, b, c], [c]]) == [a, c, b]


def test_plain_sentences_take_only_their_places():
    dull, yes, no = hit("dull"), hit("yes", odds=(4, -3)), hit("no", odds=(-3, 5))
    assert plainest_first([dull, yes, no], 1) == [yes, dull, no]


def test_of_two_tellings_of_a_result_the_plainer_is_read():
    bare = hit("Germination was 41% in clay and 77% in loam.")
    plain = hit("Clay (41%) did much worse than loam (77%).", odds=(-2, 4))
    assert plainest_first([bare, plain], 1) == [plain]


@pytest.mark.parametrize("second_hand", [True, False])
def test_a_like_figure_in_another_document_is_a_repeat_only_at_second_hand(second_hand):
    other = hit("Absence fell by 18%, it is said.", "b.md", second_hand=second_hand)
    own = hit("The rota cut absence by 18%.")
    assert plainest_first([other, own], 1) == ([own] if second_hand else [other, own])
    assert plainest_first([other], 1, earlier=[own]) == ([] if second_hand else [other])
