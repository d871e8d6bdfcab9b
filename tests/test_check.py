"""Checks of statements, with the real entailment model and a scripted referee."""

import json
import threading
from datetime import date

import pytest

import moot
import scripted_thorough as says
from dossier import AS_OF, DOSSIER, write_documents
from scripted import Raw

STATEMENT = "The bag levy cut plastic litter."
CONTRARY = {
    "survey.md": ("Beach Trust", "2026-02-01", "The bag levy made no difference to plastic litter.")
}
WITHOUT_AUDIT = {name: DOSSIER[name] for name in ("bank.md", "shops.md")}


@pytest.fixture
def model(model):
    model.context = 8192  # so the depth is quick unless a test asks for thorough
    return model


@pytest.fixture
def check(session, tmp_path):
    async def run(documents=DOSSIER, statement=STATEMENT, **options):
        folder = write_documents(tmp_path / "docs", documents)
        return await session.check(statement, docs=folder, as_of=AS_OF, **options)

    return run


async def check_all(session, statements, docs, **options):
    return [brief async for brief in session.check_all(statements, docs=docs, **options)]


@pytest.mark.parametrize(
    ("documents", "verdict", "cited", "verb"),
    [
        (DOSSIER, "supported", {"audit.md"}, "Retain"),
        (WITHOUT_AUDIT | CONTRARY, "refuted", {"survey.md"}, "Revise"),
        (DOSSIER | CONTRARY, "contested", {"audit.md", "survey.md"}, "Revise"),
        (WITHOUT_AUDIT, "undecided", set(), None),
    ],
)
async def test_each_verdict_rests_on_verbatim_quotes(
    check, model, session, documents, verdict, cited, verb
):
    brief = await check(documents)
    sources = [source for anchor in brief.anchors for source in anchor.evidence]
    assert (brief.status, brief.protocol, brief.verdict) == ("complete", "check", verdict)
    assert {(s.document, s.quote) for s in sources} == {(d, documents[d][2]) for d in cited}
    assert (brief.recommendation and brief.recommendation.split()[0]) == verb
    assert len(model.asked("check")) == len(documents)
    assert {request.body["max_tokens"] for request in model.requests} == {1}
    graph = "MATCH (d:Debate {id: $id}) RETURN d.verdict AS verdict, d.violations AS violations"
    assert await session.query(graph, {"id": brief.id}) == [{"verdict": verdict, "violations": []}]


async def test_a_doubtful_sentence_falls_to_a_clear_one(check, model):
    doubtful = {"note.md": ("Beach Trust", "2026", "Plastic litter from bags rose in one lane.")}
    chances = {True: {"False": 0.55, "Unknown": 0.4, "True": 0.05}, False: {"True": 0.999}}
    model.script["check"] = lambda request: Raw("x", probabilities=chances["lane" in request.quote])
    brief = await check({"audit.md": DOSSIER["audit.md"]} | doubtful)
    [fallen] = brief.rejected
    assert (brief.verdict, fallen.side) == ("supported", "against")
    assert fallen.objections[0].evidence.document == "audit.md"


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("The bag levy cut litter by 60%.", "The bag levy cut litter by 60 bags."),
        ("The bridge cost $5m to build.", "The bridge cost €5m to build."),
        ("The daily dose was 5 mg.", "The daily dose was 5 g."),
    ],
)
async def test_code_overrules_a_referee_that_agrees_to_another_figure(
    check, model, statement, said
):
    model.script["check"] = Raw("True", probabilities={"True": 1})
    brief = await check({"a.md": ("Audit Office", "2026", said)}, statement)
    assert brief.verdict == "undecided"
    assert "figure" in brief.rejected[0].reason


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("Joining the union raised pay.", "Joining the union raised pay for dockers."),
        ("Web traffic rose.", "Web traffic rose after the redesign."),
        ("Waiting times fell.", "Waiting times fell by 31%, more than expected."),
        ("The plant shipped 2048 units.", "In all, 2048 units were shipped by the plant."),
    ],
)
async def test_no_word_overrules_a_referee_that_reads_rightly(check, model, statement, said):
    model.script["check"] = "True"
    brief = await check({"a.md": ("Audit Office", "2026", said)}, statement)
    assert (brief.depth, brief.verdict) == ("quick", "supported")
    assert [(one.kind, one.status) for one in brief.findings] == [("result", "stands")]


async def test_an_opinion_bears_nothing_out(check, model):
    model.script["kind"] = "Opinion"
    brief = await check({"a.md": ("A", "2026", "I believe that the bag levy cut litter.")})
    assert (brief.verdict, brief.findings[0].status) == ("undecided", "context")


async def test_a_thorough_check_reads_passages_and_writes_a_memo(check, model):
    model.context = 128_000
    model.script["read"] = says.reader({"40%": {}, "no difference": {"side": "against"}})
    brief = await check(DOSSIER | CONTRARY, depth="thorough")
    assert (brief.verdict, brief.lead.split()[0], brief.depth) == (
        "contested",
        "Contested",
        "thorough",
    )
    assert brief.recommendation == "Revise the statement to say that its sources disagree."
    assert (len(brief.sentences("issue", brief.issues[0].id)), model.asked("frame")) == (2, [])


async def test_a_statement_that_the_documents_do_not_cover_needs_no_model(check, model):
    brief = await check(statement="Nuclear submarines dive deeper than whales.")
    assert (brief.verdict, brief.recommendation, model.requests) == ("undecided", None, [])


async def test_a_referee_that_fails_approves_nothing(check, model):
    model.script["check"] = Raw("")
    brief = await check()
    assert (brief.status, brief.verdict) == ("incomplete", "undecided")


@pytest.mark.parametrize("slots", [1, 3])
async def test_judgments_run_at_once_up_to_the_servers_slots(settings, model, docs, slots):
    together, busy, most = threading.Barrier(slots), [], []

    def judge(request):
        busy.append(request)
        together.wait(60)
        most.append(len(busy))
        together.wait(60)
        busy.remove(request)

    model.script["check"] = judge
    async with moot.connect(settings.model_copy(update={"model_slots": slots})) as session:
        assert (await session.check(STATEMENT, docs=docs)).verdict == "supported"
    assert most == [slots] * 3


async def test_a_brief_states_its_cost(settings, model, docs):
    model.cached_tokens = 60
    prices = {"prompt": 10, "cached": 1, "completion": 100, "currency": "EUR"}
    priced = moot.Settings(**settings.model_dump(exclude_unset=True), prices=prices)
    async with moot.connect(priced) as session:
        brief = await session.check(STATEMENT, docs=docs)
        assert (await session.markdown(brief.id)).endswith("Cost: 0.00384 EUR.\n")
    assert brief.cost.amount == pytest.approx(4 * (40 * 10 + 60 * 1 + 5 * 100) / 1e6)


async def test_a_second_run_reuses_a_brief_unless_something_has_changed(session, model, docs):
    async def ids(**options):
        return [brief.id for brief in await check_all(session, [STATEMENT] * 2, docs, **options)]

    first = await ids()
    assert first[0] == first[1]
    assert (await ids(), len(model.requests)) == (first, 4)
    again = await ids(again=True)
    assert await ids() == again != first
    assert await ids(as_of=date(2026, 1, 1)) != again
    write_documents(docs, CONTRARY)
    assert await ids() != again


async def test_a_run_goes_on_after_an_outage_without_repeating_a_call(session, model, docs):
    model.script["check"] = lambda request: Raw(status=401) if "parks" in request.quote else None
    [halted] = await check_all(session, [STATEMENT], docs)
    model.script.clear()
    [brief] = await check_all(session, [STATEMENT], docs)
    assert (halted.status, brief.status, brief.id) == ("incomplete", "complete", halted.id)
    assert len(model.asked("check")) == 3 + 1


def test_the_command_prints_one_brief_a_line_in_the_files_order(cli, docs, tmp_path):
    (tmp_path / "claims.csv").write_text(f"ID;Claim\nb;{STATEMENT}\na;Whales dive deep.\n")
    result = cli("check", "--file", "claims.csv", "--docs", docs, "--json")
    briefs = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 0
    assert [(b["reference"], b["verdict"]) for b in briefs] == [
        ("b", "supported"),
        ("a", "undecided"),
    ]


def test_a_bad_line_is_named_before_anything_starts(cli, docs, tmp_path):
    (tmp_path / "claims.txt").write_text(f"{STATEMENT}\n{'long ' * 300}\n")
    result = cli("check", "--file", "claims.txt", "--docs", docs, MOOT_HOME=str(tmp_path / "new"))
    assert (result.returncode, result.stdout) == (2, "")
    assert "claims.txt, line 2: The statement is over" in result.stderr
    assert not (tmp_path / "new").exists()
