"""The triad at the quick depth, with the real encoders and a scripted small model."""

from functools import partial

import pytest

from scripted import Raw
from test_debate import LONG, filed, memo

FRAMING = ("genre", "proposal")
FERRY = filed("The night ferry carried few people.", "The night ferry did not cut road traffic.")


@pytest.fixture
def argue(argue):
    return partial(argue, depth="quick", priors=False)


def proposing(thing, claim, if_so="yes"):
    return {"thing": thing, "claim": claim, "if_so": if_so}


def bearing(word, on):
    """Says `word` of any quote that is held against a statement with `on` in it."""
    return lambda r: word if on in r.body["messages"][-1]["content"].split("\n")[0] else "Unknown"


async def test_the_memo_is_the_weighing_and_then_the_sources_own_words(argue, model):
    model.script["check"] = lambda r: "True" if "litter" in r.quote else "Unknown"
    brief = await argue()
    assert (brief.status, brief.depth, brief.verdict) == ("complete", "quick", "contested")
    assert [issue.direction for issue in brief.issues] == ["for", "against"]
    assert brief.recommendation == "Pilot the proposal before deciding."
    assert any("“The bag levy cut plastic litter in Orsund by 40%.”" in s for s in memo(brief))
    assert all(sentence.cites for part in brief.memo for sentence in part.sentences)
    assert brief.coverage.sentences_dropped == 0
    assert {r.body["max_tokens"] for r in model.requests if r.step not in FRAMING} == {1}


@pytest.mark.parametrize(
    ("question", "thing", "claim", "texts"),
    [
        (
            "Should we adopt end-to-end encryption?",
            "end-to-end encryption",
            "End-to-end encryption prevents leaks.",
            ["End-to-end encryption halved leaks.", "Leaks ended under end-to-end encryption."],
        ),
        (
            "Should we build a new bus stop?",
            "bus stop",
            "A bus stop raises ridership.",
            ["The bus stop raised ridership by 9%.", "A bus stop cut walks, and ridership rose."],
        ),
        (
            "Should we prescribe the statin?",
            "statin",
            "The statin prevents heart failure.",
            ["The statin reduced heart failure by 25%.", f"{LONG[:-1]} with the statin."],
        ),
        (
            "Should we reduce class sizes?",
            "reducing class sizes",
            "Reducing class sizes raises test scores.",
            ["Reducing class sizes raised test scores by 31%, more than expected."],
        ),
    ],
)
async def test_no_word_overrules_a_model_that_reads_rightly(
    argue, model, question, thing, claim, texts
):
    model.script |= {"proposal": proposing(thing, claim), "check": bearing("True", claim)}
    brief = await argue(filed(*texts), question)
    assert brief.verdict == "supported"
    assert {(f.text, f.kind, f.status) for f in brief.findings} == {
        (text, "result", "stands") for text in texts
    }


@pytest.mark.parametrize("verb", ["keep", "cancel", "discontinue", "eliminate", "shut down"])
async def test_to_end_a_thing_is_the_opposite_question_in_any_words(argue, model, verb):
    claim, keeps = "The night ferry cuts road traffic.", verb == "keep"
    model.script["proposal"] = proposing("night ferry", claim, "yes" if keeps else "no")
    model.script["check"] = bearing("False", claim)
    brief = await argue(FERRY, f"Should we {verb} the night ferry?")
    assert brief.verdict == ("refuted" if keeps else "supported")
    assert brief.recommendation == f"{'Decline' if keeps else 'Adopt'} the proposal."


@pytest.mark.parametrize(("verb", "if_so"), [("run", "yes"), ("close", "no")])
async def test_a_harm_counts_against_having_a_thing_however_it_is_asked(argue, model, verb, if_so):
    claim, harm = "The night market cuts vacancy.", "The night market harmed residents' sleep."
    model.script |= {"proposal": proposing("the night market", claim, if_so), "check": "Unknown"}
    fillers = [
        f"The night market cuts vacancy, said stall {n} of the vacancy fair." for n in range(7)
    ]
    brief = await argue(filed(*fillers, harm), f"Should we {verb} the night market?")
    [found] = [one for one in brief.findings if one.text == harm]
    assert brief.issues[1].text == "What are the other effects of the night market?"
    assert found.side == ("against" if if_so == "yes" else "for")


@pytest.mark.parametrize(
    ("method", "design"),
    [
        ("We assigned 300 flocks at random to the new feed or the old.", "randomised"),
        ("A random sample of 300 flocks was drawn from the register.", None),
    ],
)
async def test_a_design_is_named_only_where_the_document_states_it(argue, model, method, design):
    claim = "The new feed raises egg yields."
    model.script["proposal"] = proposing("the new feed", claim)
    model.script["check"] = lambda r: "True" if "9%" in r.quote else "Unknown"
    text = f"{method} The new feed raised egg yields by 9%."
    brief = await argue(filed(text), "Should we buy the new feed to raise egg yields?")
    assert [one.design for one in brief.findings if one.side] == [design]


async def test_the_stance_changes_nothing(argue):
    one, other = await argue(), await argue(stance="against")
    assert (one.verdict, memo(one)) == (other.verdict, memo(other))
    authors = [{a.author for a in brief.anchors if a.side == "for"} for brief in (one, other)]
    assert authors == [{"proponent"}, {"skeptic"}]


@pytest.mark.parametrize(
    ("kind", "verdict", "frame"),
    [
        ("Law", "supported", "says"),
        ("Forecast", "supported", "expects"),
        ("Opinion", "undecided", ""),
    ],
)
async def test_the_model_says_what_kind_of_evidence_it_is(argue, model, kind, verdict, frame):
    model.script |= {"check": "True", "kind": kind}
    said = "The bearing must be replaced every 500 hours."
    brief = await argue(filed(said), "Is the bearing replaced regularly?")
    assert (brief.verdict, brief.certainty == "high") == (verdict, kind == "Law")
    assert any(f"{frame}: “{said}”" in text for text in memo(brief)) == bool(frame)


@pytest.mark.parametrize("lead", ["Correction: ", "**Erratum.** ", "## Corrections\n\n"])
async def test_a_publishers_correction_fells_the_claim(argue, model, lead):
    filler = "It rained that spring. The choir sang twice. Tea was served at four."
    text = f"The tracking app halved bicycle theft.\n\n{filler}\n\n{lead}The chart was upside down."
    model.script["check"] = lambda r: "True" if "halved" in r.quote else "Unknown"
    model.script["object"] = lambda r: "Yes" if "upside down" in r.prompt else "No"
    brief = await argue(filed(text), "Did the tracking app reduce bicycle theft?")
    assert (brief.verdict, brief.rejected[0].reason) == ("undecided", "another passage corrects it")
    assert brief.rejected[0].questions[0].evidence.quote.endswith("upside down.")


async def test_a_publishers_later_figure_replaces_its_earlier_one(argue, model):
    old, new = (
        "The filter cut lead in tap water by 60%.",
        "The filter cut lead in tap water by 20%.",
    )
    documents = {"a.md": ("Water Board", "2024", old), "b.md": ("Water Board", "2025", new)}
    model.script["check"] = lambda r: "False" if "60%" in r.prompt and "20%" in r.quote else "True"
    brief = await argue(documents, "Did the filter cut lead in tap water?")
    assert [(one.text, one.status) for one in brief.findings if one.side] in (
        [(old, "rejected"), (new, "stands")],
        [(new, "stands"), (old, "rejected")],
    )


async def test_a_sentence_that_is_beside_the_aim_may_tell_of_another_effect(argue, model):
    harm = "The night market harmed residents' sleep."
    model.script["proposal"] = proposing("the night market", "The night market cuts vacancy.")
    model.script["check"] = "Unknown"
    brief = await argue(filed(harm), "Should we run the night market?")
    assert [(one.text, one.side, one.issue) for one in brief.findings] == [
        (harm, "against", brief.issues[1].id)
    ]


async def test_a_question_whose_options_the_model_made_up_is_open(argue, model):
    model.script["choice"] = {"options": ["tin", "thatch"]}
    brief = await argue(filed("Slate roofs last longest."), "Which roofs last longest?")
    assert (brief.genre, brief.options, brief.verdict) == ("open", [], "supported")


@pytest.mark.parametrize(
    ("question", "guess", "kind", "genre"),
    [
        ("Which lasts: slate or thatch?", "thatch", "proposal", "choice"),
        ("Should we roof in slate rather than thatch?", "Yes", "choice", "proposal"),
        ("How long do roofs last?", "for sixty years", "fact", "open"),
        ("Do slate roofs need no repair?", "no", "fact", "fact"),
    ],
)
async def test_the_genre_fits_the_answer_that_the_model_guesses(
    argue, model, question, guess, kind, genre
):
    model.script["genre"] = {"asks": "", "guess": guess, "kind": kind}
    assert (await argue(filed("Slate roofs last longer than thatch."), question)).genre == genre


@pytest.mark.parametrize(("place", "verdict"), [("Norway", "supported"), ("Chile", "undecided")])
async def test_what_happened_in_one_place_is_not_told_of_another(argue, model, place, verdict):
    claim = f"{place}'s salmon tax cut investment."
    model.script["fact"] = {"thing": f"{place}'s salmon tax", "claims": [claim], "causal": True}
    model.script["check"] = "True"
    documents = filed("The salmon tax cut investment in Norway by a third.")
    brief = await argue(documents, f"Did {place}'s salmon tax cut investment?")
    assert brief.verdict == verdict


async def test_each_option_of_a_choice_gets_a_hearing(argue):
    documents = filed(
        "Surveys sent by post got the most replies.", "Telephone surveys failed to get replies."
    )
    brief = await argue(
        documents, "Which gets surveys the most replies: online, post or telephone?"
    )
    assert (brief.genre, brief.verdict, brief.choice) == ("choice", "supported", "post")
    assert {option.text for option in brief.options} == {"online", "post", "telephone"}


async def test_an_open_question_is_answered_in_quotes(argue):
    said = "Fixed rotas keep nurses in their jobs."
    brief = await argue(filed(said), "What keeps nurses in their jobs?")
    assert (brief.genre, brief.verdict, brief.recommendation) == ("open", "supported", None)
    assert any(f"“{said}”" in text for text in memo(brief))


async def test_a_question_that_the_documents_do_not_cover_needs_no_model(argue, model):
    brief = await argue(question="Is Pluto a planet?")
    assert (brief.status, brief.verdict, model.requests) == ("complete", "undecided", [])


async def test_evidence_on_a_like_subject_decides_nothing(argue, model):
    model.script |= {"check": "True", "subject": "No"}
    brief = await argue(question="Should the city introduce a bottle levy?", relevance_floor=0.2)
    assert (brief.verdict, brief.anchors, bool(model.asked("subject"))) == ("undecided", [], True)


@pytest.mark.parametrize("step", ["genre", "proposal", "check", "kind"])
async def test_a_model_that_fails_approves_nothing(argue, model, step):
    model.script[step] = Raw("")
    brief = await argue()
    assert (brief.status, brief.verdict, brief.anchors) == ("incomplete", "undecided", [])
