"""From the findings that stand to each issue's certainty, and to the verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearings import argued, finding, framed, questioned, read
from moot_graph.state import opposite
from moot_graph.verdict import outcome
from moot_graph.weighing import weigh

TRIAL = {"design": "randomised"}
TURNED = {"supported": "refuted", "refuted": "supported"}


def heard(*readings, unheard=(), **frame):
    """Each reading is a finding's fields. It has a document and a claim of its own."""
    found = [
        finding(n, **{"document": f"d{n}", "text": f"Result {n}."} | own)
        for n, own in enumerate(readings, 1)
    ]
    debate = read(framed(**frame), *found)
    for n in range(1, len(found) + 1):
        debate = argued(debate, f"C{n}", "It is so.", n, heard=n not in unheard)
    return debate


@pytest.mark.parametrize(
    ("readings", "certainty", "steps_down"),
    [
        ([TRIAL] * 2, "high", ()),
        ([TRIAL], "moderate", ("a single source",)),
        ([TRIAL | {"study": "Tarn"}] * 3, "moderate", ("a single source",)),
        ([TRIAL | {"source": {"publisher": "One Journal"}}] * 6, "high", ()),
        ([TRIAL | {"bearing": "indirect"}] * 2, "moderate", ("indirect evidence",)),
        ([TRIAL | {"imprecise": True}] * 2, "moderate", ("imprecise results",)),
        ([TRIAL | {"interested": True}], "moderate", ("interested sources",)),
        ([TRIAL | {"source": {"date": "1990"}}] * 2, "moderate", ("old evidence",)),
        ([TRIAL] * 3 + [TRIAL | {"side": "against"}], "moderate", ("inconsistent results",)),
        ([{"design": "before and after"}] * 2, "low", ()),
        ([{"kind": "forecast"}] * 2, "very low", ()),
        ([{"kind": "provision", "interested": True, "source": {"date": "1930"}}], "high", ()),
    ],
)
def test_certainty_starts_from_the_design_and_each_step_down_is_named(
    readings, certainty, steps_down
):
    result = weigh(heard(*readings))
    assert (result.verdict, result.certainty) == ("supported", certainty)
    assert result.answers[0].steps_down == steps_down


def test_twenty_recent_results_outweigh_one_old_note():
    note = {"side": "against", "source": {"date": "1998", "tier": 4}}
    result = weigh(heard(*[{}] * 20, note))
    assert (result.verdict, result.answers[0].sources, result.answers[0].opposed) == (
        "supported",
        20,
        1,
    )


def test_no_effect_is_an_answer_and_differs_from_not_studied():
    result = weigh(heard(*[TRIAL | {"side": "against", "no_effect": True}] * 3))
    assert (result.verdict, result.lean) == ("refuted", "against")
    assert [answer.direction for answer in result.answers[:2]] == ["no effect", "not studied"]


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        (TRIAL | {"issue": "I2"}, "contested"),
        ({"issue": "I2", "kind": "forecast"}, "supported"),
        (TRIAL | {"issue": "I3"}, "supported"),
    ],
)
def test_only_a_real_split_of_the_decisive_issues_is_contested(other, verdict):
    assert weigh(heard(TRIAL, other | {"side": "against"})).verdict == verdict


@pytest.mark.parametrize(
    "reading", [{"issue": "I2"}, {"kind": "opinion"}, {"bearing": "background"}]
)
def test_nothing_is_decided_without_evidence_on_the_main_issue(reading):
    assert weigh(heard(reading, reading)).verdict == "undecided"


@pytest.mark.parametrize(
    ("other", "verdict"), [(TRIAL, "undecided"), ({"kind": "forecast"}, "supported")]
)
def test_a_verdict_is_withheld_if_what_was_not_heard_could_change_it(other, verdict):
    result = weigh(heard(TRIAL, other | {"side": "against"}, unheard=[2]))
    assert (result.verdict, result.unheard) == (verdict, ("against",))


def test_an_upheld_objection_fells_only_the_findings_that_it_touches():
    debate = read(framed(), finding(1, "leeds", "It rose."), finding(2, "perth", "It rose too."))
    debate = argued(debate, "C1", "It rose twice.", 1, 2)
    debate = questioned(
        debate, "C1", "Why?", {"position": "hold"}, "Misprint.", True, spares=["F1.2"]
    )
    assert [one.status for one in weigh(debate).findings.values()] == ["rejected", "stands"]


def test_trivia_does_not_outrank_a_claim_that_was_narrowed_and_held():
    debate = heard({}, {"issue": "I3"})
    debate = questioned(debate, "C1", "Always?", {"position": "revise"}, "Too wide.", upheld=True)
    debate = argued(debate, "C1.2", "It is often so.", 1, revises="C1")
    assert [anchor.docket.id for anchor in outcome(debate).top] == ["C1.2"]


@pytest.mark.parametrize(
    ("readings", "verdict", "choice"),
    [
        ([TRIAL | {"option": "X2"}, {"option": "X1"}], "supported", "rail"),
        ([TRIAL | {"option": "X1", "side": "against"}], "supported", "rail"),
        ([TRIAL | {"option": "X1"}, TRIAL | {"option": "X2"}], "contested", None),
        ([{"bearing": "background", "option": "X1"}], "undecided", None),
    ],
)
def test_a_choice_goes_to_the_option_that_clearly_leads(readings, verdict, choice):
    result = weigh(heard(*readings, genre="choice", options=["road", "rail"]))
    assert (result.verdict, result.choice and result.choice.text) == (verdict, choice)


@pytest.mark.parametrize(
    ("ranking", "order", "tied"),
    [
        (("X1", "X3", "X2"), ["rail", "road", "air"], set()),
        (("X1", "X2", "X3"), ["rail", "air", "road"], set()),
        (("X1", "X2"), ["rail", "air", "road"], {"X3"}),
    ],
)
def test_the_losing_options_are_ranked_by_how_they_compared_or_else_tied(ranking, order, tied):
    won = TRIAL | {"option": "X1", "ranking": ranking}
    result = weigh(heard(won, genre="choice", options=["rail", "air", "road"]))
    assert ([one.text for one in result.options], result.tied) == (order, tied)
    assert (result.verdict, result.choice.text) == ("supported", "rail")


def test_the_answers_to_an_open_question_are_no_rivals():
    readings = [TRIAL | {"option": "X1"}, TRIAL | {"option": "X2", "side": "against"}]
    result = weigh(heard(*readings, genre="open", options=["Shade helps.", "Mulch helps."]))
    assert (result.verdict, result.answers[0].direction) == ("supported", "for")


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "side": st.sampled_from(["for", "against"]),
                "issue": st.sampled_from(["I1", "I2", "I3"]),
                "design": st.sampled_from([None, "randomised", "survey", "review"]),
                "imprecise": st.booleans(),
            }
        ),
        max_size=6,
    )
)
def test_the_opposite_question_gets_the_opposite_verdict(readings):
    one = weigh(heard(*readings))
    other = weigh(heard(*(own | {"side": opposite(own["side"])} for own in readings)))
    assert other.verdict == TURNED.get(one.verdict, one.verdict)
    assert (other.lean, other.certainty) == (one.lean and opposite(one.lean), one.certainty)
