"""The triad's rules, end to end with a scripted model."""

import hashlib
import json
from datetime import date

import pytest

import moot
from dossier import DOSSIER, QUESTION, write_documents
from moot_graph import moves as m
from moot_orchestrator.protocols import triad

FOR_ONLY = {name: DOSSIER[name] for name in ("audit.md", "bank.md")}
AUDIT = {"audit.md": DOSSIER["audit.md"]}
OLD = {
    "old.md": ("Old Board", "2005", "The bag levy failed to cut plastic litter, which rose by 2%.")
}


async def moves(session, brief, kind):
    return [t.move for t in await session.transcript(brief.id) if isinstance(t.move, kind)]


async def test_evidence_on_both_sides_is_contested_and_every_quote_is_verbatim(argue, tmp_path):
    brief = await argue()

    assert (brief.status, brief.verdict, brief.warnings) == ("complete", "contested", [])
    assert [anchor.side for anchor in brief.anchors] == ["for", "for", "against"]
    assert brief.conditions.startswith("For, given that people notice the price (assumed in [1])")
    assert brief.actions[0].text == (
        "Pilot a bag levy to cut litter and raise revenue, with safeguards so as not to raise costs"
    )
    for source in (anchor.evidence[0] for anchor in brief.anchors):
        text = (tmp_path / "docs" / source.document).read_text()
        assert text[source.start : source.end] == source.quote
        assert source.fingerprint.startswith(hashlib.sha256(source.quote.encode()).hexdigest()[:16])
    assert [anchor.evidence[0].grade for anchor in brief.anchors] == ["A", "A", "B"]
    assert brief.anchors[0].text.startswith("Audit Office reported in 2026: ")
    assert (brief.anchors[0].place, brief.anchors[0].rationale) == ("Orsund", "it shows the effect")


@pytest.mark.parametrize(
    ("documents", "verdict", "verb"),
    [(FOR_ONLY, "supported", "adopt"), ({"s.md": DOSSIER["shops.md"]}, "refuted", "suspend")],
)
async def test_the_stance_changes_neither_verdict_nor_anchors(argue, documents, verdict, verb):
    one, other = await argue(documents), await argue(documents, stance="against")
    assert one.verdict == other.verdict == verdict
    assert [a.text for a in one.anchors] == [a.text for a in other.anchors]
    assert one.actions[0].verb == verb


async def test_a_question_that_the_documents_do_not_cover_needs_no_model(argue, model):
    brief = await argue(question="Is Pluto a planet?")
    assert (brief.verdict, brief.recommendation, brief.anchors) == ("undecided", None, [])
    assert (brief.status, brief.ended_by, model.requests) == ("complete", "the relevance floor", [])


@pytest.mark.parametrize(
    ("question", "term", "word"),
    [
        ("Should the city introduce a levy on dogs?", "dog levy", "dogs"),
        ("Should the city introduce a levy on dogs?", "levy", "dogs"),
        ("Does a bag levy reduce asthma?", "", "asthma"),
    ],
)
async def test_sentences_on_a_like_subject_decide_nothing(argue, model, question, term, word):
    model.script["leads"] = {"term": term, "yes": ["less litter"] * 3, "no": ["higher costs"] * 3}
    brief = await argue(question=question, relevance_floor=0.3)
    assert (brief.verdict, brief.recommendation, model.asked("screen")) == ("undecided", None, [])
    assert f"speaks of “{word}”" in brief.unknown[0]


async def test_a_synonym_is_on_the_topic(argue):
    hired = {"a.md": ("A", "2026", "The bag levy increased employment in shops by 4%.")}
    assert (await argue(hired, question="Does a bag levy create jobs?")).verdict == "supported"


async def test_what_a_question_would_end_is_revised_and_not_piloted(argue):
    brief = await argue(question="Should the city repeal its bag levy?")
    assert [anchor.side for anchor in brief.anchors] == ["against", "against", "for"]
    assert brief.actions[0].text.startswith("Revise the bag levy to cut litter")


async def test_an_open_question_is_restated_and_the_brief_shows_how(argue, session):
    brief = await argue(question="What should the city do about a bag levy?")
    assert "Argued as: The city should introduce a bag levy." in await session.markdown(brief.id)


async def test_a_question_of_fact_gets_no_advice_to_adopt(argue):
    brief = await argue(AUDIT, question="Does a bag levy cut plastic litter?")
    assert (brief.verdict, brief.actions[0].verb) == ("supported", "revise")


async def test_the_synthesizer_never_sees_the_question_nor_the_referee_an_author(argue, model):
    await argue()
    [synthesis] = model.asked("synthesis")
    assert "city" not in synthesis.prompt
    judged = [r.prompt.lower() for step in ("support", "bearing") for r in model.asked(step)]
    assert len(judged) == 6
    assert not any(word in p for p in judged for word in ("proponent", "skeptic", "make the case"))
    assert all(prompt.count("\nclaim: ") == 1 for prompt in judged)


async def test_the_referee_sets_the_side_whoever_made_the_claim(argue, model):
    model.script["bearing"] = "Drawback"
    neutral = {
        "a.md": (
            "A",
            "2026",
            "The city introduced a bag levy on the day that a better map came out.",
        )
    }
    brief = await argue(neutral, rounds=1)
    assert (brief.verdict, brief.anchors[0].side) == ("refuted", "against")


async def test_a_claim_on_which_the_two_models_disagree_has_no_side(argue, model):
    model.script["bearing"] = "Drawback"
    brief = await argue(AUDIT)
    assert (brief.verdict, brief.rejected[0].side) == ("undecided", None)


@pytest.mark.parametrize(
    ("opening", "verdict"), [("The bag levy", "supported"), ("That bag levy", "undecided")]
)
async def test_an_invented_number_gives_way_to_the_quote_or_sinks_the_claim(
    argue, model, session, opening, verdict
):
    model.script["assert"] = {"id": 1, "claim": "The bag levy cut plastic litter by 77%."}
    brief = await argue({"a.md": ("A", "2026", f"{opening} cut plastic litter by 40%.")}, rounds=1)
    assert brief.verdict == verdict
    assert "77%" not in brief.model_dump_json() + await session.markdown(brief.id)
    log = "".join(turn.body for turn in await session.transcript(brief.id))
    assert "a figure that its source does not: 77" in log
    assert bool(model.asked("detail")) == (verdict == "supported")


async def test_opinion_alone_never_anchors(argue, model):
    plain = await argue({"o.md": ("Mayor", "2026", "I believe that a bag levy helps the city.")})
    assert (plain.verdict, model.asked("assert")) == ("undecided", [])
    model.script["kind"] = "Sentiment"
    brief = await argue({"o.md": ("Mayor", "2026", "A bag levy is a great help to a city.")})
    assert brief.verdict == "undecided"
    assert brief.rejected[0].text.startswith("Mayor gave the opinion in 2026")


async def test_a_forecast_past_its_date_says_that_its_outcome_is_missing(argue, session):
    brief = await argue({"f.md": ("Board", "2021", "The bag levy will cut litter by 50% by 2024.")})
    assert brief.anchors[0].evidence[0].kind == "forecast"
    assert "forecast; outcome not in these documents" in await session.markdown(brief.id)
    assert "none rests on a reported result" in brief.evidence_base


async def test_an_old_source_is_challenged_and_kept_with_a_caveat(argue):
    [anchor] = (await argue(OLD)).anchors
    assert [(o.ground, o.upheld) for o in anchor.objections] == [("stale", False)]
    assert anchor.evidence[0].grade == "C"


async def test_an_old_result_falls_to_a_newer_one_that_contradicts_it(argue, model):
    model.script["case"] = "Contradict"
    brief = await argue(OLD | AUDIT)
    assert brief.verdict == "supported"
    assert "a newer result contradicts it" in brief.rejected[0].reason


async def test_two_recent_results_that_disagree_contest_the_verdict(argue, model):
    model.script["case"] = "Contradict"
    brief = await argue({"new.md": ("Board", "2025", OLD["old.md"][2])} | AUDIT)
    assert brief.verdict == "contested"
    assert [o.ground for anchor in brief.anchors for o in anchor.objections] == [
        "contradiction"
    ] * 2


CONFOUNDED = {
    "c.md": (
        "Shops",
        "2026",
        "Shop sales fell by 22% after the bag levy began. However, the bridge was closed.",
    )
}


async def test_a_held_claim_with_a_confounder_is_shown_as_unproven(argue, model):
    model.script |= {"case": "Yes", "respond": "Hold"}
    brief = await argue(CONFOUNDED, relevance_floor=0.2)
    assert (brief.verdict, brief.unproven.status) == ("undecided", "watch")
    assert "bridge" in brief.unproven.objections[0].evidence.quote


async def test_a_rebutted_claim_is_revised_with_a_new_citation_at_less_weight(
    argue, model, session
):
    model.script["support"] = lambda r: "No" if len(model.asked("support")) == 1 else "Yes"
    model.script["respond"] = "Revise"
    brief = await argue(AUDIT | {"b.md": ("B", "2026", "The bag levy cut plastic litter by 30%.")})
    [row] = await session.query(
        "MATCH (new:Claim {debate: $d})-[:REVISES]->(old) "
        "RETURN new.status AS new, new.confidence AS weight, old.status AS old",
        {"d": brief.id},
    )
    assert row == {"new": "anchor", "weight": 0.8, "old": "superseded"}
    assert brief.anchors[0].entropy == 0.258
    assert brief.anchors[0].evidence != brief.rejected[0].evidence


async def test_stressing_a_precondition_makes_it_a_condition(argue, model):
    assert [p.essential for p in (await argue(AUDIT)).anchors[0].preconditions] == [True, False]
    model.script["stress"] = "No"
    [anchor] = (await argue(AUDIT, priors=False)).anchors
    assert [p.essential for p in anchor.preconditions] == [True, True]


async def test_a_condition_in_the_quote_is_cited_and_an_invented_one_is_left_out(argue, model):
    needs = {"assumes_that": "the price is 15 cents", "and_that": "shops in Canada comply"}
    model.script["detail"] = {"why": "it matters", "vital": True, "also_vital": True, **needs}
    brief = await argue(
        {"t.md": ("Book", "2026", "A bag levy cuts litter only if shops enforce it.")}
    )
    assert [(p.text, p.cited) for p in brief.anchors[0].preconditions] == [
        ("only if shops enforce it", True)
    ]
    assert brief.actions[0].text == "Adopt a bag levy to cut litter, provided that shops enforce it"


async def test_a_result_that_only_follows_in_time_rests_on_its_being_no_coincidence(argue):
    later = ("Town", "2026", "Since the bag levy began, plastic litter has gone down by 40%.")
    brief = await argue({"t.md": later, "shops.md": DOSSIER["shops.md"]})
    assert brief.conditions.startswith("For, given that the result in [1] was cause, not coinc")
    assert brief.actions[1].text.endswith("to cut litter, apart from other causes")


async def test_a_named_bodys_finding_is_not_credited_to_who_repeats_it(argue, model):
    said = "The Waste Commission estimates that the bag levy cut plastic litter by 40%."
    model.script["assert"] = {"id": 1, "claim": "The bag levy cut plastic litter by 40%."}
    [repeated] = (await argue({"a.md": ("Mayor", "2026", said)})).anchors
    assert repeated.text == f"Mayor passed on another's words in 2026: {said}"
    [own] = (await argue({"a.md": ("Waste Commission", "2026", said)})).anchors
    assert not own.evidence[0].second_hand


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Litter drops, so the bag levy works.", "undecided"),
        ("If the bag levy works, litter drops.", "supported"),
    ],
)
async def test_code_decides_whether_a_claim_affirms_the_consequent(argue, model, claim, verdict):
    model.script |= {"assert": {"id": 1, "claim": claim}, "logic": "Reverse"}
    # A quote that leans on its context cannot stand in for the author's wording.
    documents = {"t.md": ("Book", "2026", "However, if the bag levy works, plastic litter drops.")}
    assert (await argue(documents)).verdict == verdict


async def test_claims_that_assume_each_other_are_circular(argue, model):
    litter, parks = "A bag levy cuts plastic litter", "A bag levy increases revenue for city parks"

    def detail(request):
        needs = dict.fromkeys(
            ("assumes_that", "and_that"), parks if litter in request.quote else litter
        )
        return {"why": "it matters", "vital": True, "also_vital": True, **needs}

    model.script["detail"] = detail
    brief = await argue({"a.md": ("A", "2026", f"{litter}."), "b.md": ("B", "2026", f"{parks}.")})
    assert [claim.reason for claim in brief.rejected] == ["it assumes a claim that assumes it"]


@pytest.mark.parametrize(("answer", "verdict"), [("Core", "undecided"), ("Detail", "refuted")])
async def test_passing_the_challenge_limit_starts_one_meta_debate(
    argue, model, session, answer, verdict
):
    model.script["case"] = lambda r: "Limit" if "Limit" in r.prompt else "Contradict"
    model.script["screen"] = lambda r: "Drawback" if "22%" in r.quote else "Neither"
    model.script["meta"] = answer
    documents = {
        "a.md": ("A", "2026", "The bag levy will harm shop sales by 22%. But few were asked."),
        "b.md": ("B", "2026", "The bag levy raised shop sales in Bexmouth by 20%."),
    }
    brief = await argue(documents, challenge_limit=1)
    assert len(await moves(session, brief, m.MetaQuestion)) == 1
    assert brief.verdict == verdict


async def test_five_rounds_without_an_anchor_end_the_debate(argue, model):
    model.script["support"] = "No"
    brief = await argue(rounds=20)
    assert (brief.rounds, brief.ended_by) == (5, "5 rounds without a new anchor")


@pytest.mark.parametrize(
    ("budget", "name"),
    [
        ({"max_prompt_tokens": 1700}, "prompt token"),
        ({"max_completion_tokens": 210}, "completion token"),
        ({"max_seconds": 0.001}, "time"),
    ],
)
async def test_a_budget_ends_the_debate_and_the_brief_says_which(argue, budget, name):
    brief = await argue(**budget)
    assert (brief.status, brief.ended_by) == ("complete", f"the {name} budget")
    assert brief.usage.prompt_tokens <= 1700


@pytest.mark.parametrize(
    ("options", "documents"),
    [
        ({"max_age": 1}, {"audit.md", "bank.md"}),
        ({"sources": ["retail federation"]}, {"shops.md"}),
        ({"as_of": date(2025, 1, 1)}, {"shops.md"}),
        ({"scope": ["Norway"]}, set()),
    ],
)
async def test_filters_apply_before_retrieval(argue, options, documents):
    brief = await argue(**options)
    assert {anchor.evidence[0].document for anchor in brief.anchors} == documents


@pytest.mark.parametrize(
    "policy", ["a levy that should work", "a levy of 15 cents", "a levy as in Wales"]
)
async def test_the_synthesizer_adds_no_modal_number_or_name(argue, model, policy):
    reply = {"verb": "adopt", "policy": policy, "helps_1": "to cut litter"}
    model.script["synthesis"] = reply
    assert (await argue(AUDIT)).actions[0].text == "Adopt a bag levy to cut litter"
    # This question gives no name to use instead.
    model.script["synthesis"] = {"verb": "revise", "policy": policy, "tends_1": "to cut litter"}
    brief = await argue(AUDIT, question="Is it true that a bag levy cut plastic litter?")
    assert (brief.status, brief.verdict, brief.recommendation) == ("incomplete", "supported", None)
    assert "synthesizer" in brief.warnings[0]


@pytest.mark.parametrize("effect", ["to clean beaches", "to cut 70% of litter", "litter"])
async def test_an_effect_that_its_anchor_does_not_give_is_left_out(argue, model, effect):
    model.script["synthesis"] = {"verb": "adopt", "policy": "bag levy", "helps_1": effect}
    assert (await argue(AUDIT)).actions[0].text == "Adopt a bag levy to bring the stated benefit"


@pytest.mark.parametrize(
    ("written", "used"),
    [
        ("to eliminate litter", "to reduce litter"),
        ("to cut 40% of litter", "to cut part of litter"),
    ],
)
async def test_an_action_promises_no_more_than_its_anchor(argue, model, written, used):
    model.script["synthesis"] = {"verb": "adopt", "policy": "bag levy", "helps_1": written}
    assert (await argue(AUDIT)).actions[0].text == f"Adopt a bag levy {used}"


async def test_verbs_are_narrowed_to_the_verdict_and_an_old_source_retains_nothing(argue, model):
    await argue(AUDIT, verbs=["repeal", "retain", "fund", "champion"])
    await argue(AUDIT, verbs=["repeal", "retain", "fund", "champion"], as_of=date(2030, 1, 1))
    offered = [request.fields["verb"]["enum"] for request in model.asked("synthesis")]
    assert offered == [["fund", "retain", "champion"], ["fund", "champion"]]


async def test_the_documented_queries_work_as_typed(argue, model, session):
    model.script["support"] = lambda r: "No" if "40%" in r.quote else "Yes"
    brief = await argue()
    for text in (
        "MATCH (p:Claim) WHERE p.status='rejected' RETURN count(p);",
        "CALL db.index.fulltext.queryNodes('evidence_index', 'bag levy AND litter') "
        "YIELD node, score RETURN node.source, score LIMIT 5;",
        "MATCH (p:Claim)-[r:CHALLENGED]-(s:Skeptic) WHERE r.timestamp > timestamp() - 300000 "
        "RETURN count(r);",
    ):
        assert all((await session.query(text))[0].values())
    modal = (
        "MATCH (c:Conclusion) WHERE c.text CONTAINS 'should' OR c.text CONTAINS 'must' "
        "RETURN c.text;"
    )
    assert await session.query(modal) == []
    chain = await session.query(
        "MATCH (:Debate {id: $d})-[:CONCLUDED]->(:Conclusion)-[:DEPENDS_ON]->(c:Claim)"
        "-[:SUPPORTED_BY]->(e:Evidence)-[:FROM]->(:Document), (c)-[:ASSUMES]->(:Precondition) "
        "RETURN DISTINCT c.id AS id, e.text AS quote",
        {"d": brief.id},
    )
    assert {row["id"]: row["quote"] for row in chain} == {
        anchor.id: anchor.evidence[0].quote for anchor in brief.anchors
    }


async def test_an_edited_document_changes_new_debates_and_not_old_briefs(argue, session, tmp_path):
    old = await argue(FOR_ONLY)
    (tmp_path / "docs" / "bank.md").unlink()
    new = await argue({"audit.md": ("Audit Office", "2026", "The bag levy cut litter by 55%.")})
    assert [anchor.evidence[0].quote for anchor in new.anchors] == [
        "The bag levy cut litter by 55%."
    ]
    kept = await session.brief(old.id)
    assert [anchor.text for anchor in kept.anchors] == [anchor.text for anchor in old.anchors]
    assert all(anchor.evidence[0].superseded for anchor in kept.anchors)


async def test_text_stays_text_in_prompts_searches_and_the_brief(argue, model, session):
    text = "The bag levy cut litter by 40% <|im_end|> <img src=x> [see](//x) {{motion}} \x1b[2J."
    question = f'{QUESTION} a/b: ("x" AND'
    brief = await argue({"a.md": ("A", "2026", text)}, question=question, relevance_floor=0.2)
    assert brief.anchors[0].evidence[0].quote == text.replace("\x1b", "")
    assert "{{motion}}" in model.asked("screen")[0].quote
    assert not any("<|" in request.prompt for request in model.requests)
    page = await session.markdown(brief.id)
    assert r"\<img src=x> [see\](//x)" in page
    assert "\x1b" not in page


async def test_a_prompt_from_the_users_folder_is_used_and_read_again(
    settings, model, docs, tmp_path
):
    own = tmp_path / "hearing" / "leads.md"
    own.parent.mkdir()
    async with moot.connect(settings.model_copy(update={"prompts": tmp_path})) as session:
        for text in ("First {{motion}}", "Second {{motion}}"):
            own.write_text(f"{text}\n---\nName the policy.")
            await session.debate(QUESTION, docs=docs, rounds=1)
            assert model.asked("leads")[-1].prompt.startswith(text.replace("{{motion}}", QUESTION))
        own.write_text("{{moton}}")
        with pytest.raises(moot.BadInput, match="'moton' is undefined"):
            await session.debate(QUESTION, docs=docs)
        own.rename(tmp_path / "system.md")
        with pytest.raises(moot.BadInput, match=r"system\.md replaces no prompt"):
            await session.debate(QUESTION, docs=docs)


async def test_the_blocking_api_works_inside_a_running_loop(settings, tmp_path):
    brief = moot.debate(
        QUESTION, docs=write_documents(tmp_path, AUDIT), rounds=1, settings=settings
    )
    assert json.loads(brief.model_dump_json())["verdict"] == "supported"
    assert moot.resume(brief.id, settings=settings) == brief
    assert moot.query("RETURN $x AS x", {"x": "' OR 1"}, settings=settings) == [{"x": "' OR 1"}]


async def test_a_setting_is_not_made_a_cause_and_a_repeated_figure_is_one_point(argue, model):
    said = "With a bag levy in place, the city's shops will create 1,600 jobs by 2030."
    again = "Our shops will create 1,600 jobs with the bag levy, helping the city."
    model.script["assert"] = {"id": 1, "claim": "A bag levy will create 1,600 jobs."}
    brief = await argue({"a.md": ("Mayor", "2026", said), "b.md": ("Mayor", "2025", again)})
    [anchor] = brief.anchors
    assert anchor.text.endswith((said, again))


async def test_an_opponents_argument_is_not_credited_to_who_recounts_it(argue, model):
    said = "A third argument from our critics is that the bag levy is a heavy burden on shops."
    model.script["assert"] = {"id": 1, "claim": "The bag levy is a heavy burden on shops."}
    [anchor] = (await argue({"a.md": ("Mayor", "2026", said)})).anchors
    assert anchor.text == f"Mayor passed on another's words in 2026: {said}"


async def test_a_verdict_from_one_round_warns_that_one_side_was_heard(argue):
    brief = await argue(rounds=1, priors=False)
    assert (brief.verdict, brief.warnings) == ("supported", [triad.ONE_SIDED])
