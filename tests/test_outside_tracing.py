"""From a quote to its works, their snapshots and the sentences that may object."""

import socket

import pytest

from dossier import AS_OF, QUESTION, write_documents
from moot import BadInput, Settings
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_knowledge.outside.citations import citations, dois
from moot_knowledge.outside.pages import Pages
from moot_knowledge.outside.service import Unavailable
from moot_knowledge.outside.tracer import Tracer
from outside_servers import Answer, Paper, redirect, world_fixture  # noqa: F401

DOI = "10.5555/levy"
TITLE = Paper(DOI).title
CLAIM = "The bag levy cut plastic litter in Orsund by 40%."
CITING = f"The bag levy cut plastic litter in Orsund by 40% (doi:{DOI})."
DENIAL = "A recount shows that the bag levy did not cut plastic litter."
ECHO = "The bag levy cut plastic litter in Orsund by about 40%."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It fell (doi:10.5555/AB.1).", ["10.5555/ab.1"]),
        ("See 10.5555/s01(97)11-0, or 10.5555/b.", ["10.5555/s01(97)11-0", "10.5555/b"]),
        ("[10.5555/a](https://doi.org/10.5555%2Fa?from=me#top)", ["10.5555/a"]),
        ("<https://press.example/doi/10.5555/a/full>", ["10.5555/a"]),
        ("10.5555/(sici)1<3::aid-x>3.0.co;2-a.", ["10.5555/(sici)1<3::aid-x>3.0.co;2-a"]),
        ("见（10.5555/a）。", ["10.5555/a"]),
        ("arXiv:2501.00001v2", ["10.48550/arxiv.2501.00001"]),
        ("It costs 110.5555/kg, or 10.50/kg.", []),
    ],
)
def test_dois_are_found_without_the_punctuation_around_them(text, found):
    assert dois(text) == found


@pytest.mark.parametrize(
    ("context", "text", "relied_on"),
    [
        (f"One study ({DOI}) counted bags.", CLAIM, True),
        (f"One study ({DOI}) counted bags.", "However, litter rose.", False),
        (f"One study ({DOI}) counted bags.", "Litter rose (10.5555/other).", False),
        ("", f"The count ({DOI}) was retracted.", False),
    ],
)
def test_a_quote_rests_on_a_work_unless_it_answers_it(context, text, relied_on):
    place = {"id": "d:0", "start": 0, "end": 1, "document": "a.md", "version": "1", "title": "a"}
    found = citations(Quote(text=text, context=context, **place), "", 0)
    assert {citation.text: citation.relied_on for citation in found}[DOI] is relied_on


@pytest.fixture
def trace(session, world, tmp_path):
    """Ingests `text`, and traces its sentence about Orsund."""

    async def run(text, head="", rules=Rules(), sources=None, **changes):  # noqa: B008
        folder = write_documents(tmp_path / "docs", {"a.md": ("Audit", f"2025\n{head}", text)})
        await session.ingest(folder, str(tmp_path))
        [row] = await session.query(
            "MATCH (d:Document {collection: $name, current: true})-[:HAS_SENTENCE]->(s) "
            "WHERE s.text CONTAINS 'Orsund' RETURN s {.id, .text, .start, .end, .context, "
            "document: d.path, version: d.version, title: d.title, date: d.date, url: d.url} AS q",
            {"name": str(tmp_path)},
        )
        options = world.options(**changes)
        tracer = Tracer(session.engine.store, session.embedder, options)
        quote = Quote.model_validate(row["q"])
        return await tracer.trace(quote, QUESTION, sources or options.sources, rules, AS_OF)

    return run


@pytest.mark.parametrize(
    ("text", "head", "rests"),
    [
        (CITING, "", True),
        (CLAIM, f"url: https://doi.org/{DOI}", True),
        (CLAIM, f"doi: {DOI}", True),
        (CLAIM, f"title: {TITLE}", True),
        (f"# {TITLE}\n\n{CLAIM}\n\nLitter 3 (2025) https://doi.org/{DOI}", "", True),
        (f"The study “{TITLE}” found less litter in Orsund.", "", True),
        (f"{CLAIM[:-1]} [2].\n\n# References\n\n[1] 10.5555/x\n[2] Levies.\ndoi:{DOI}", "", True),
        (f"{CLAIM}\n\n# References\n\ndoi:{DOI}", "", False),
        (f"Others have counted bags too, see\ndoi:{DOI}\n\nThat was long ago. {CLAIM}", "", False),
    ],
)
async def test_a_quote_is_traced_to_its_own_work_and_no_other(trace, world, text, head, rests):
    world.papers.append(Paper(DOI, retracted=True))
    found = await trace(text, head, own_titles=True)
    assert [(w.status, w.relied_on) for w in found.works] == [("retracted", True)] * rests


async def test_a_documents_own_title_stays_at_home_by_default(trace, world):
    await trace(CITING, "title: Board paper on buying the Falcon bag works")
    assert ("levy" in str(world.sent()), "falcon" in str(world.sent()).lower()) == (True, False)


async def test_a_citing_work_that_disputes_comes_first_and_is_citable(trace, world, session):
    world.papers += [
        Paper(DOI, abstract=ECHO),
        Paper("10.5555/recount", abstract=f"Volunteers walked every beach. {DENIAL}", cites=DOI),
    ]
    found = await trace(CITING)

    assert [hit.quote.text for hit in found.hits] == [DENIAL, ECHO]
    quote = found.hits[0].quote
    [kept] = await session.query(
        "MATCH (d:Snapshot:Document)-[:HAS_SENTENCE]->(:Sentence {id: $id}) "
        "RETURN d.text AS text, d.version AS version, d.collection AS collection",
        {"id": quote.id},
    )
    assert kept["text"][quote.start : quote.end] == DENIAL
    assert quote.fingerprint.endswith(f"@{kept['version']}")
    assert (quote.document, kept["collection"]) == ("https://doi.org/10.5555/recount", None)


async def test_a_changed_record_is_a_new_snapshot_and_the_old_one_stays(trace, world, session):
    world.papers.append(Paper(DOI, abstract=ECHO))
    first, same = await trace(CITING, crossref=False), await trace(CITING, crossref=False)
    world.papers[0].retracted = True
    later = await trace(CITING, crossref=False)

    assert first == same
    ids = [*first.works[0].snapshots, *later.works[0].snapshots]
    query = "UNWIND $ids AS id MATCH (d:Snapshot {id: id}) RETURN d.flag AS flag"
    assert await session.query(query, {"ids": ids}) == [{"flag": None}, {"flag": "retracted"}]
    assert not later.hits


@pytest.mark.parametrize(
    ("changes", "rules", "offered"),
    [
        ({}, Rules(max_age=3, sources=("arxiv",)), True),
        ({"date": "2026-07-01"}, Rules(), False),
        ({"date": "2019-01-01"}, Rules(max_age=3), False),
        ({}, Rules(sources=("audit",)), False),
        ({"comment": "Withdrawn: a counting error"}, Rules(), False),
        ({"abstract": "Quasars do not flicker at these wavelengths."}, Rules(), False),
    ],
)
async def test_a_preprint_must_pass_the_debates_filters(trace, world, changes, rules, offered):
    world.papers.append(Paper("10.48550/arxiv.2501.00001", **{"abstract": DENIAL, **changes}))
    assert bool((await trace(CLAIM, rules=rules)).hits) is offered


async def test_only_links_on_the_list_are_fetched_and_a_dead_one_is_a_gap(trace, world):
    world.site.pages["/count"] = Answer(f"{CLAIM}\r\n\r\n{DENIAL}", type="text/plain")
    text = f"See {world.stranger.url}/a and [the count]({world.site.url}/count). {CLAIM}"
    found = await trace(text, f"url: {world.site.url}/gone")
    assert [hit.quote.text for hit in found.hits] == [DENIAL]
    assert found.gaps == (f"{world.site.url}/gone was not found",)
    assert not world.stranger.requests


async def test_a_private_host_is_fetched_only_if_the_list_names_it(world, monkeypatch):
    resolve, port = socket.getaddrinfo, world.site.url.rpartition(":")[2]
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: resolve("127.0.0.1", *a, **k))
    monkeypatch.setenv("no_proxy", "*")
    listed, under = f"http://town.test:{port}", f"http://payroll.town.test:{port}"
    world.site.pages |= {"/a": Answer(CLAIM, type="text/plain"), "/b": redirect(f"{under}/a")}
    pages = Pages(world.options(domains=[f"town.test:{port}"]))
    assert (await pages.fetch(f"{listed}/a")).text == CLAIM
    for link in (f"{under}/a", f"{listed}/b"):
        with pytest.raises(Unavailable, match="private network"):
            await pages.fetch(link)
    assert len(world.site.requests) == 2


async def test_a_source_is_asked_only_if_both_the_debate_and_the_settings_have_it(trace, world):
    found = await trace(CITING, sources=["OpenAlex"], openalex=False)
    assert (world.sent(), found.gaps) == ([], ("the settings no longer allow OpenAlex",))


def test_all_is_off_until_the_file_or_a_variable_turns_it_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Settings.load(home=tmp_path).outside.sources == ()
    (tmp_path / "moot.toml").write_text('[outside]\ncrossref = true\nopenalex_key = "k"')
    monkeypatch.setenv("MOOT_OUTSIDE__DOMAINS", "a.example, b.example")
    outside = Settings.load(home=tmp_path).outside
    assert (outside.sources, outside.domains) == (("Crossref", "pages"), ("a.example", "b.example"))
    assert outside.openalex_key.get_secret_value() == "k"


@pytest.mark.parametrize(
    "wrong",
    [{"domains": ["https://a.example"]}, {"domains": ["*"]}, {"openalex_key": "a\nb"}, {"x": 1}],
)
def test_a_wrong_outside_setting_is_named(tmp_path, wrong):
    with pytest.raises(BadInput, match=f"outside.{next(iter(wrong))}"):
        Settings.load(home=tmp_path, outside=wrong)
