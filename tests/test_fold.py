"""The fold, consensus entropy and the anchor gates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logs import anchored, challenged, claimed, opened, then
from moot_graph import moves as m
from moot_graph.analysts import projection
from moot_graph.entropy import band, entropy
from moot_graph.moves import CHECKS
from moot_graph.standing import standing, standings
from moot_graph.state import BrokenLog, fold, step
from moot_graph.verdict import outcome
from moot_graph.weighing import weigh

BANDS = ["anchor", "watch", "dropped"]


@st.composite
def debates(draw):
    """Sound claims, then any moves at all on any claim."""
    debate = opened()
    for _ in range(draw(st.integers(1, 5))):
        revises = draw(st.sampled_from([None, None, *debate.claims]))
        side, kind = (
            st.sampled_from(["for", "against"]),
            st.sampled_from(["result", "forecast", "opinion"]),
        )
        sound = draw(st.integers(0, 3))
        debate = (
            anchored(debate, draw(side), draw(kind), revises) if sound else claimed(debate, revises)
        )
    for _ in range(draw(st.integers(0, 8))):
        claim = draw(st.sampled_from(list(debate.claims)))
        role, check = draw(st.sampled_from(["proponent", "skeptic"])), draw(st.sampled_from(CHECKS))
        match draw(st.integers(0, 3)):
            case 0:
                debate = then(debate, role, m.Cleared(claim=claim, check=check))
            case 1:
                rejects = draw(st.sampled_from([(), (debate.claims[claim].quote.id,)]))
                debate = challenged(
                    debate, claim, draw(st.none() | st.booleans()), check, rejects, role
                )
            case 2:
                position = draw(st.sampled_from(["concede", "hold"]))
                debate = then(debate, "proponent", m.Response(claim=claim, position=position))
            case 3:
                aspect, answer = draw(st.sampled_from([("support", "no"), ("bearing", "beside")]))
                debate = then(
                    debate, "referee", m.Judgment(claim=claim, aspect=aspect, answer=answer)
                )
    return debate


@pytest.mark.parametrize(
    ("n", "rejected", "expected"),
    [(0, 0, 0), (1, 0, 0.258), (2, 0, 0.412), (0, 1, 0.5), (1, 1, 0.758)],
)
def test_entropy_has_the_documented_values(n, rejected, expected):
    assert entropy(n, rejected) == pytest.approx(expected, abs=0.001)


@given(st.integers(0, 60), st.integers(0, 60))
def test_a_band_never_improves_with_more_rebuttals_or_rejections(n, rejected):
    now = BANDS.index(band(n, rejected))
    assert BANDS.index(band(n + 1, rejected)) >= now
    assert BANDS.index(band(n, rejected + 1)) >= now


@pytest.mark.parametrize("hopeless", [(0, 4), (12, 0)])
def test_a_hopeless_claim_is_not_in_the_anchor_band_though_its_entropy_is_low(hopeless):
    assert entropy(*hopeless) < 0.3
    assert band(*hopeless) != "anchor"


@given(debates(), st.data())
def test_folding_stored_turns_from_any_point_gives_the_same_state(debate, data):
    stored = [m.Turn.model_validate_json(turn.body).sealed() for turn in debate.turns.values()]
    cut = data.draw(st.integers(1, len(stored)))
    resumed = fold(stored[:cut])
    for turn in stored[cut:]:
        resumed = step(resumed, turn)
    assert resumed == debate


@given(debates(), st.data())
def test_a_log_with_a_turn_missing_does_not_fold(debate, data):
    turns = list(then(debate, "user", m.Adjourn()).turns.values())
    del turns[data.draw(st.integers(0, len(turns) - 2))]
    with pytest.raises(BrokenLog):
        fold(turns)


@given(debates())
def test_every_anchor_has_passed_every_gate(debate):
    for anchor in outcome(debate).anchors:
        docket = anchor.docket
        by_others = {check for check, role in docket.cleared if role != docket.author}
        by_others |= {d.challenge.check for d in docket.disputes if d.role != docket.author}
        assert by_others >= set(CHECKS)
        assert all(d.ruling and not d.ruling.upheld for d in docket.disputes)
        assert (docket.revised_by, docket.answer("support")) == (None, "yes")
        assert docket.side is not None
        assert docket.kind != "opinion"
        assert docket.response != "concede"
        assert anchor.entropy < 0.3
        assert anchor.pass_rate >= 0.9


@given(debates(), st.data(), st.none() | st.just(True))
def test_an_open_or_upheld_challenge_unseats_its_target_and_seats_nobody(debate, data, upheld):
    target = data.draw(st.sampled_from(list(debate.claims)))
    before, after = (
        {key for key, s in standings(d).items() if s.status == "anchor"}
        for d in (debate, challenged(debate, target, upheld))
    )
    assert after <= before - {target}


@given(debates())
def test_the_verdict_and_top_three_follow_the_anchors(debate):
    result = outcome(debate)
    sides = {anchor.docket.side for anchor in result.anchors}
    if not (sides and weigh(debate).unheard):  # what is unheard may hold a verdict back
        assert (result.verdict == "undecided") == (not sides)
    assert {anchor.docket.side for anchor in result.top} == sides
    assert len(result.top) == min(3, len(result.anchors))


def test_an_unexamined_claim_scores_zero_and_is_no_anchor():
    claim = standing(claimed(opened()), "C1")
    assert (claim.entropy, claim.status) == (0, "proposed")


def test_a_revision_carries_the_rebuttals_of_the_claims_before_it():
    debate = anchored(challenged(anchored(opened()), "C1", True), revises="C1")
    assert [(s.status, s.confidence) for s in standings(debate).values()][1] == ("anchor", 0.8)
    debate = anchored(challenged(debate, "C2", True), revises="C2")
    assert [s.status for s in standings(debate).values()] == ["superseded", "superseded", "watch"]


def test_anchors_rank_by_kind_then_freshness():
    debate = anchored(opened(), kind="forecast", date="2025")
    debate = anchored(anchored(debate, date="2001"), date="2024")
    assert [anchor.docket.id for anchor in outcome(debate).top] == ["C3", "C2", "C1"]


def test_one_point_made_twice_is_in_the_top_once():
    debate = then(anchored(anchored(opened())), "referee", m.Similarity(same=(("C1", "C2"),)))
    assert [anchor.docket.id for anchor in outcome(debate).top] == ["C1"]


def test_a_conclusion_on_a_claim_that_is_no_anchor_is_reported():
    conclusion = m.Conclusion(actions=(m.Action(verb="adopt", text="Adopt it", anchors=("C1",)),))
    assert projection.violations(then(anchored(opened()), "synthesizer", conclusion)) == []
    [violation] = projection.violations(then(claimed(opened()), "synthesizer", conclusion))
    assert "C1, which is not an anchor" in violation


def test_a_challenge_without_a_target_never_enters_the_log():
    with pytest.raises(BrokenLog, match="no claim C9"):
        challenged(opened(), "C9")
