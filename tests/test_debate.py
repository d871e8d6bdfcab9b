"""The triad at the thorough depth, end to end with a scripted model."""

import hashlib
import json
from datetime import date

import pytest

import hearings
import moot
import scripted_thorough as says
from dossier import DOSSIER, QUESTION, write_documents
from moot_orchestrator.hearing import findings
from moot_orchestrator.report import markdown
from scripted import Raw

FOR_ONLY = {name: DOSSIER[name] for name in ("audit.md", "bank.md")}
AUDIT = {"audit.md": DOSSIER["audit.md"]}
LONG = "In the wards" + ", on every shift and in every week of the trial" * 8 + ", falls halved."


def filed(*texts):
    return {f"{n}.md": (f"Office {n}", "2026", text) for n, text in enumerate(texts, 1)}


def memo(brief):
    return [sentence.text for part in brief.memo for sentence in part.sentences]


async def test_a_split_is_contested_and_every_sentence_leads_to_an_exact_quote(argue, tmp_path):
    brief = await argue()
    assert (brief.status, brief.verdict, brief.lean) == ("complete", "contested", "for")
    assert (brief.depth, brief.warnings) == ("thorough", [])
    assert [issue.direction for issue in brief.issues] == ["for", "against"]
    assert [anchor.side for anchor in brief.anchors] == ["for", "for", "against"]
    findings = {finding.id: finding for finding in brief.findings}
    cited = [findings[key] for part in brief.memo for one in part.sentences for key in one.cites]
    assert {finding.evidence[0].document for finding in cited} == set(DOSSIER)
    for source in (finding.evidence[0] for finding in cited):
        text = (tmp_path / "docs" / source.document).read_text()
        assert text[source.start : source.end] == source.quote
        assert source.fingerprint.startswith(hashlib.sha256(source.quote.encode()).hexdigest()[:16])
    assert (brief.coverage.documents_read, brief.coverage.sentences_dropped) == (3, 0)


async def test_the_stance_changes_nothing_that_a_model_is_shown(argue, model):
    one = await argue(priors=False)
    shown, model.requests = {request.prompt for request in model.requests}, []
    other = await argue(stance="against", priors=False)
    assert {request.prompt for request in model.requests} == shown
    assert (one.verdict, memo(one)) == (other.verdict, memo(other))
    assert {a.author for a in one.anchors if a.side == "for"} == {"proponent"}
    assert {a.author for a in other.anchors if a.side == "for"} == {"skeptic"}


async def test_the_synthesizer_never_sees_the_question_nor_the_referee_an_author(argue, model):
    model.script["frame"] = says.framed("A bag levy is worth having.", "Does it help?")
    model.script["examine"] = says.objecting("litter", "limit", "Was it counted in winter?")
    await argue()
    assert QUESTION not in model.asked("write")[0].prompt
    assert QUESTION in model.asked("accept")[0].prompt
    ruled = " ".join(request.prompt.lower() for request in model.asked("rule"))
    assert "counted in winter" in ruled
    assert not any(word in ruled for word in ("proponent", "skeptic"))


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        ("Should we adopt end-to-end encryption?", ["Leaks halved.", "Nobody read stolen mail."]),
        ("Should we build a new bus stop?", ["Ridership rose by 9%.", "Walks got shorter."]),
        ("Should we shut down the night ferry?", ["It runs empty.", "It loses £2m a year."]),
        ("Should we cancel the choir?", ["Nobody comes.", "The hall costs £90 a night."]),
        ("Should we eliminate the fee?", ["It deters the poor.", "Web traffic rose without it."]),
        ("Should we discontinue the night ferry?", ["It runs empty.", "It loses £2m a year."]),
        ("Should we prescribe it?", ["The statin reduced heart failure by 25%.", LONG]),
        ("Should we join?", ["Joining raised pay.", "Reducing class sizes raised test scores."]),
        (
            "Did the line cope?",
            ["Waits fell by 31%, more than expected.", "We shipped 2048 units."],
        ),
    ],
)
async def test_no_word_overrules_a_model_that_reads_rightly(argue, model, question, texts):
    model.script["read"] = says.reader({text: {"design": "measurement"} for text in texts})
    model.script["rule"] = says.ruling(against="$^")
    brief = await argue(filed(*texts), question)
    assert brief.verdict == "supported"
    assert [(f.text, f.kind, f.status) for f in brief.findings] == [
        (text, "result", "stands") for text in texts
    ]


async def test_a_specification_is_the_authority_on_its_own_terms(argue, model):
    model.script["read"] = says.reader({"bearing": {"kind": "provision"}})
    documents = filed("The bearing must be replaced every 500 hours.")
    brief = await argue(documents, "Does the bearing need regular replacement?")
    assert (brief.verdict, brief.certainty) == ("supported", "high")


async def test_evidence_on_a_like_subject_decides_nothing(argue, model):
    model.script["read"] = says.reader({"levy": {"bearing": "background"}})
    brief = await argue(question="Should the city introduce a levy on dogs?")
    assert (brief.verdict, brief.recommendation, brief.anchors) == ("undecided", None, [])
    assert {issue.direction for issue in brief.issues} == {"not studied"}


async def test_with_nothing_found_no_memo_is_asked_for(argue, model):
    brief = await argue(question="Is Pluto a planet?")
    assert (brief.status, brief.verdict, brief.memo) == ("complete", "undecided", [])
    assert [request.step for request in model.requests] == ["frame", "read"]


async def test_each_option_of_a_choice_gets_a_hearing(argue, model):
    options = ["web", "post", "telephone"]
    model.script["frame"] = says.framed(
        "It gets the most replies.", "Who replies?", genre="choice", options=options
    )
    model.script["read"] = says.reader(
        {"letter": {"option": "X2"}, "link": {"option": "X1", "side": "against"}}
    )
    documents = filed("Most people answered a letter.", "Most people failed to open the link.")
    brief = await argue(documents, "Which of web, post or telephone should we use?")
    assert (brief.genre, brief.verdict, brief.choice) == ("choice", "supported", "post")
    assert [option.text for option in brief.options] == ["post", "telephone", "web"]


@pytest.mark.parametrize(
    ("ranking", "listed"),
    [
        (["X1", "X3", "X2"], "2. Zinc\n3. Slate\n"),
        ([], "2. Slate; Zinc (the evidence does not separate them)\n"),
    ],
)
async def test_the_brief_ranks_the_losing_options_only_by_evidence(argue, model, ranking, listed):
    options = ["Tile", "Slate", "Zinc"]
    model.script["frame"] = says.framed(
        "It lasts.", "Which lasts?", genre="choice", options=options
    )
    model.script["read"] = says.reader({"Tile": {"option": "X1", "ranking": ranking}})
    brief = await argue(filed("Tile outlasted zinc, and zinc slate."), "Tile, slate or zinc?")
    assert f"1. **Tile** (recommended)\n{listed}" in markdown.render(brief)


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Of the three roofs, steel leaked least.", True),
        ("Steel leaked less than the other two roofs.", True),
        ("Of the five roofs, steel leaked least.", False),
    ],
)
def test_a_sentence_may_count_the_options(text, passes):
    debate = hearings.roofs()
    assert (findings.fault(debate, text, [debate.findings["F1.1"]]) is None) == passes


async def test_an_open_question_gets_its_answers_from_the_reading(argue, model):
    model.script["frame"] = says.framed("What keeps nurses.", "What works?", genre="open")
    model.script["read"] = says.reader({"nurses": {"side": "neither"}})
    answers = [("Pay keeps them.", ["F1.3"]), ("Fixed rotas keep them.", ["F1.1", "F1.2"])]
    model.script["collate"] = {
        "sources": [],
        "answers": [{"answer": a, "findings_for": f, "findings_against": []} for a, f in answers],
    }
    documents = filed("Rotas kept nurses.", "Fixed rotas kept nurses on.", "A rise kept nurses.")
    brief = await argue(documents, "What keeps nurses?")
    assert (brief.verdict, brief.options[0].text) == ("supported", "Fixed rotas keep them.")
    assert len(brief.issues[0].findings) == 3


async def test_one_study_in_three_reports_is_one_source(argue, model):
    texts = [f"The Tarn trial found that mulch {gain}." for gain in ("helps", "works", "pays")]
    model.script["read"] = says.reader({"mulch": {"design": "randomised"}})
    apart = await argue(filed(*texts), "Should we mulch?", priors=False)
    one = {"name": "Tarn trial", "findings": ["F1.1", "F1.2", "F1.3"]}
    model.script["collate"] = {"sources": [one], "answers": []}
    together = await argue(filed(*texts), "Should we mulch?", priors=False)
    assert (apart.certainty, together.certainty) == ("high", "moderate")
    assert {finding.study for finding in together.findings} == {"Tarn trial"}


async def test_a_reprint_does_not_repeat_a_result(argue, model):
    model.script["read"] = says.reader({"lime": {"design": "randomised"}})
    brief = await argue(filed(*["Spreading lime raised the yield of barley."] * 2), "Is lime good?")
    assert (len(brief.findings), brief.certainty) == (2, "moderate")
    assert "a single source" in " ".join(brief.issues[0].reasons)


async def test_a_publishers_correction_is_put_to_the_claim_and_fells_it(argue, model):
    filler = "\n\n".join(f"Paragraph {n} is about the weather that spring." * 9 for n in range(20))
    text = f"The app halved theft.\n\n{filler}\n\nCorrection: the chart was upside down."
    model.script["read"] = says.reader({"theft": {}, "Correction": {"bearing": "caution"}})
    model.script["examine"] = says.objecting("theft", "corrected", "Is it not void?", "Correction")
    model.script["rule"] = says.ruling("upheld", "The publisher took it back.")
    brief = await argue(filed(text), "Should we buy the app?")
    assert (brief.verdict, brief.findings[0].reason) == ("undecided", "The publisher took it back.")
    assert brief.claims[0].questions[0].evidence.quote.startswith("Correction")


async def test_a_narrowed_claim_stands_at_less_weight(argue, model, session):
    model.script["examine"] = says.objecting("litter", "logic", "Why would it hold elsewhere?")
    model.script["respond"] = says.responding("narrow", "In Orsund, litter was cut.")
    brief = await argue(AUDIT)
    [row] = await session.query(
        "MATCH (new:Claim {debate: $d})-[:REVISES]->(old) "
        "RETURN new.status AS new, new.confidence AS weight, old.status AS old",
        {"d": brief.id},
    )
    assert row == {"new": "anchor", "weight": 0.8, "old": "superseded"}
    assert (brief.verdict, brief.anchors[0].statement) == (
        "supported",
        "In Orsund, litter was cut.",
    )


async def test_the_referee_sets_the_side_whoever_made_the_claim(argue, model):
    model.script["rule"] = says.ruling(against="litter")
    brief = await argue(AUDIT)
    assert (brief.verdict, brief.anchors[0].author) == ("refuted", "proponent")


async def test_a_misread_finding_falls_and_cannot_be_cited(argue, model):
    model.script["rule"] = says.ruling(unsound="revenue")
    sentences = [says.written("answer", "Parks gained.", "F1.2")]
    model.script["write"] = {"sentences": [*sentences, says.written("answer", "It works.", "F1.1")]}
    brief = await argue(FOR_ONLY)
    assert [finding.status for finding in brief.findings] == ["stands", "rejected"]
    assert (memo(brief), brief.coverage.sentences_dropped) == (["It works."], 1)


@pytest.mark.parametrize("wrong", ["The dose was 5 g.", "It cost €5m.", "It cured Leeds."])
async def test_what_a_reader_or_an_author_invents_is_never_printed(argue, model, session, wrong):
    said = "A dose of 5 mg cured it, for $5m."
    model.script["read"] = {"findings": [says.found(1, wrong, size="900 patients")]}
    made = {"findings": ["F1.1"], "claim": wrong, "why_it_matters": wrong, "holds_if": []}
    model.script["argue"] = {"claims": [made]}
    brief = await argue(filed(said), "Should we prescribe it?")
    assert (brief.verdict, brief.findings[0].text, brief.findings[0].size) == (
        "supported",
        said,
        None,
    )
    assert wrong[:-1] not in brief.model_dump_json() + await session.markdown(brief.id)


@pytest.mark.parametrize(
    ("said", "reordered", "turned"),
    [
        (
            "Gritting increased journey speeds by 12% in January.",
            "In January, journey speeds were 12% higher thanks to gritting.",
            "Gritting reduced journey speeds by 12% in January.",
        ),
        (
            "Of 840 pupils, 610 passed after the summer school.",
            "After the summer school, 610 pupils passed, out of 840.",
            "The summer school reduced the passes to 610 of 840 pupils.",
        ),
    ],
)
async def test_a_reordered_sentence_stands_and_one_that_is_turned_round_is_dropped(
    argue, model, said, reordered, turned
):
    drafted = {"sentences": [says.written("answer", text, "F1.1") for text in (reordered, turned)]}
    made = {"findings": ["F1.1"], "claim": reordered, "why_it_matters": "", "holds_if": []}
    model.script |= {
        "read": {"findings": [says.found(1, reordered)]},
        "argue": {"claims": [made]},
        "write": lambda r: {"sentences": []} if "Your draft" in r.prompt else drafted,
        "proofread": says.proofreading(unsupported="reduced"),
    }
    brief = await argue(filed(said), "Should we go on with it?")
    assert (brief.findings[0].text, brief.anchors[0].statement) == (reordered, reordered)
    assert (memo(brief), brief.coverage.sentences_dropped) == ([reordered], 1)


async def test_a_sentence_that_fails_is_rewritten_once_and_then_dropped(argue, model, session):
    drafted = ["Litter fell by 40%.", "Litter fell by 77%.", "Litter rose.", "So it did in Wales."]
    mended = {"S2": "Orsund had 40% less litter.", "S3": "Litter rose a little."}

    def write(request):
        if "Your draft" not in request.prompt:
            return {"sentences": [says.written("answer", text, "F1.1") for text in drafted]}
        usual = {"cites": ["F1.1"], "verb": None, "inference": False}
        return {"sentences": [{"id": key, "text": text} | usual for key, text in mended.items()]}

    model.script |= {"write": write, "proofread": says.proofreading(unsupported="rose")}
    brief = await argue(AUDIT)
    assert (memo(brief), brief.coverage.sentences_dropped) == ([drafted[0], mended["S2"]], 2)
    assert '"77%" is not in what it cites' in model.asked("write")[1].prompt
    assert "Wales" in "".join(turn.body for turn in await session.transcript(brief.id))


async def test_at_most_one_sentence_in_five_is_an_inference(argue, model):
    stated = [says.written("answer", "Litter was cut.", "F1.1")] * 4
    inferred = [
        says.written("change", f"It may {w}.", "F1.1", inference=True) for w in ("last", "end")
    ]
    model.script["write"] = lambda r: (
        None if "Your draft" in r.prompt else {"sentences": stated + inferred}
    )
    assert memo(await argue(AUDIT))[4:] == ["It may last."]


async def test_a_memo_that_the_referee_did_not_read_is_not_printed(argue, model):
    model.script["proofread"] = Raw("")
    brief = await argue(AUDIT)
    assert (brief.status, brief.verdict, memo(brief)) == ("incomplete", "supported", [])


async def test_an_action_starts_with_one_of_the_users_verbs(argue):
    assert (await argue(AUDIT, verbs=["champion"])).actions[0].text == "Champion the measure"


async def test_a_folder_too_large_to_read_is_searched_and_the_brief_says_so(argue, model):
    notes = "\n\n".join(f"Minute {n} records who chaired the choir that year." for n in range(200))
    documents = AUDIT | {"choir.md": ("Choir", "2026", notes)}
    brief = await argue(documents, max_prompt_tokens=4000)
    assert (brief.verdict, brief.coverage.in_full) == ("supported", False)
    assert brief.coverage.passages_read < brief.coverage.passages


@pytest.mark.parametrize(
    ("budget", "name"),
    [
        ({"max_prompt_tokens": 600}, "prompt token"),
        ({"max_completion_tokens": 30}, "completion token"),
    ],
)
async def test_a_debate_that_is_cut_short_gives_no_one_sided_verdict(argue, budget, name):
    brief = await argue(**budget)
    assert (brief.verdict, brief.ended_by) == ("undecided", f"the {name} budget")
    assert brief.notices


async def test_a_brief_that_is_asked_for_early_says_which_side_was_not_heard(argue, model, session):
    model.script["examine"] = lambda r: Raw(status=401) if "made against" in r.prompt else None
    paused = await argue()
    brief = await session.synthesize(paused.id)
    assert (brief.verdict, brief.ended_by) == ("undecided", "a request for the brief")
    assert "heard to the end" in (await session.markdown(brief.id)).split("\n\n")[1]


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


async def test_the_documented_queries_work_as_typed(argue, model, session):
    model.script["rule"] = says.ruling(unsound="40%")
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
    assert chain == [{"id": brief.actions[0].anchors[0], "quote": DOSSIER["bank.md"][2]}]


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
    text = (
        "The bag levy cut litter by 40% <|im_end|> <img src=x> [see](//x) {{motion}} [s9] \x1b[2J."
    )
    question = f'{QUESTION} a/b: ("x" AND'
    brief = await argue({"a.md": ("A", "2026", text)}, question=question, relevance_floor=0.2)
    assert brief.anchors[0].evidence[0].quote == text.replace("\x1b", "")
    assert "{{motion}} (s9)" in says.sentences(model.asked("read")[0])[1]
    assert not any("<|" in request.prompt for request in model.requests)
    page = await session.markdown(brief.id)
    assert r"\<img src=x> [see\](//x)" in page
    assert "\x1b" not in page


async def test_a_prompt_from_the_users_folder_is_used_and_read_again(
    settings, model, docs, tmp_path
):
    own = tmp_path / "thorough" / "accept.md"
    own.parent.mkdir()
    async with moot.connect(settings.model_copy(update={"prompts": tmp_path})) as session:
        for text in ("First {{motion}}", "Second {{motion}}"):
            own.write_text(f"{text}\n---\nDoes it answer?")
            await session.debate(QUESTION, docs=docs, rounds=1)
            assert model.asked("accept")[-1].prompt.startswith(
                text.replace("{{motion}}", QUESTION[:-1])
            )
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
