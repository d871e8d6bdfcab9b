"""Search through Neo4j's real indexes, which every test's collections share."""

import asyncio
import json
from datetime import date

import numpy as np
import pytest

import moot
from dossier import DOSSIER, write_documents
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_knowledge.ingestion.ingest import ingest
from moot_knowledge.library import Library
from moot_knowledge.models.embeddings import MINILM, Embedder
from moot_knowledge.search import own_and_others, retrievers
from moot_knowledge.search.floors import default_floor, default_focus
from moot_knowledge.search.negation import opposite

LITTER = "The bag levy cut plastic litter."


@pytest.fixture
def find(session, tmp_path):
    """Searches the given documents: each a text, or a publisher, a date and a text."""

    async def run(documents, text, **options):
        whole = {n: (n, 2020, d) if isinstance(d, str) else d for n, d in documents.items()}
        folder = write_documents(tmp_path / "docs", whole)
        return await session.search(text, docs=folder, **options)

    return run


def names(found):
    return [one.document for one in found]


async def test_each_side_gets_its_own_sentence_first(find):
    documents = {
        "a.md": "In the study, the new drug increased the risk of stroke.",
        "b.md": "In the study, the new drug decreased the risk of stroke.",
    }
    claim = "The new drug increased the risk of stroke."
    assert names(await find(documents, claim, aim="support")) == ["a.md", "b.md"]
    assert names(await find(documents, claim, aim="refute")) == ["b.md", "a.md"]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Prices didn't rise.", "Prices did rise."),
        ("It won't work, and cannot.", "It will work, and cannot."),
        ("Prices rose, and sales fell.", "prices fell, and sales fell."),
        ("The enterprise is sound.", "The enterprise is not sound."),
        ("Die Steuer wirkt nicht auf Preise.", "Die Steuer wirkt auf Preise."),
        ("碳税增加就业", "碳税减少就业"),
        ("Cats purr.", "It is not true that Cats purr."),
    ],
)
def test_the_opposite_of_a_statement_is_one_edit_away(statement, expected):
    assert opposite(statement) == expected


async def test_a_finding_comes_before_the_question_that_it_answers(find):
    documents = {
        "aim.md": "We investigated whether aspirin lowers the risk of stroke in older adults.",
        "result.md": "Older adults on aspirin had a lower risk of stroke than those on a placebo.",
    }
    found = await find(documents, "Aspirin lowers the risk of stroke in older adults.")
    assert names(found) == ["result.md", "aim.md"]
    assert found[0].cosine < found[1].cosine


async def test_a_title_tells_what_a_sentence_is_about(find):
    text = "The population of this species has been falling since the {} survey."
    documents = {"brown-trout.md": text.format("last"), "polar-bear.md": text.format("first")}
    for subject, name in (("Brown trout", "brown-trout.md"), ("Polar bear", "polar-bear.md")):
        assert names(await find(documents, f"{subject} population falling", focus=-1))[0] == name


@pytest.mark.parametrize(
    "text", ['levy/litter: ("Orsund AND', "levy NOT litter OR", "text:litter~ [levy TO *] \\"]
)
async def test_operators_are_plain_text(find, text):
    assert names(await find(DOSSIER, text, focus=-1))[0] == "audit.md"


async def test_a_text_of_only_function_words_is_searched_by_meaning(find):
    assert len(await find(DOSSIER, "AND OR NOT", focus=-1)) == len(DOSSIER)


@pytest.mark.parametrize(("text", "name"), [("GEBÜHR", "de.md"), ("塑料袋", "zh.md")])
async def test_german_and_chinese_words_are_in_the_index(session, find, text, name):
    documents = {
        "de.md": "Die Gebühr hat den Müll in der Stadt deutlich verringert.",
        "zh.md": "收费以后城市里的塑料袋垃圾明显减少了。",
        "other.md": "袋鼠的饲料装在塑胶桶里运到了动物园。",
    }
    assert names(await find(documents, text, focus=1)) == [name]
    hybrid = retrievers.SentenceRetriever(*await reach(session, name), k=5, words=True)
    assert [node.metadata["bm25"] for node in await hybrid.aretrieve(text)] == [1]


async def reach(session, *paths):
    rows = await session.query(
        "MATCH (d:Document {current: true}) WHERE d.path IN $paths "
        "MATCH (c:Collection {name: d.collection}) "
        "RETURN d.id AS id ORDER BY c.updated DESC LIMIT size($paths)",
        {"paths": paths},
    )
    return session.engine.store, session.embedder, [row["id"] for row in rows]


async def test_the_focus_floor_drops_what_is_off_the_subject(session, find, tmp_path):
    documents = {"levy.md": LITTER, "moons.md": "Jupiter has dozens of small icy moons."}
    assert names(await find(documents, "Charging for bags reduces rubbish")) == ["levy.md"]
    assert len(await find(documents, "Charging for bags reduces rubbish", focus=-1)) == 2
    async with moot.connect(session.settings.model_copy(update={"focus": 0.99})) as strict:
        assert not await strict.search("Charging for bags", docs=tmp_path / "docs")


def test_an_uncalibrated_model_is_named_and_gets_the_default_floors(caplog):
    assert default_focus(MINILM) < default_floor(MINILM)
    assert not caplog.text
    assert default_floor("acme/embedder") == default_floor(MINILM)
    assert "acme/embedder" in caplog.text


@pytest.fixture
def small_fetch(monkeypatch):
    """So that a few dozen sentences crowd the index as thousands would."""
    monkeypatch.setattr(retrievers, "MIN_FETCH", 60)
    monkeypatch.setattr(retrievers, "MAX_FETCH", 60)


async def test_a_narrow_filter_still_fills_its_k(find, small_fetch):
    crowd = " ".join(f"The bag levy cut plastic litter in district {n}." for n in range(120))
    few = "Shops sold fewer carriers. Beaches look much cleaner now. Bins fill more slowly today."
    documents = {"crowd.md": ("Ministry", "2001", crowd), "few.md": ("Audit Office", "2026", few)}
    options = {"top": 3, "focus": -1, "as_of": date(2026, 6, 1)}
    assert names(await find(documents, LITTER, **options)) == ["crowd.md"] * 3
    for narrow in ({"sources": ["audit"]}, {"max_age": 2}):
        assert names(await find(documents, LITTER, **options, **narrow)) == ["few.md"] * 3


async def test_the_index_and_exact_scoring_give_the_same_nearest_sentences(
    session, find, small_fetch, monkeypatch
):
    crowd = " ".join(f"Walruses haul out on beach number {n}." for n in range(80))
    far = "Seals rest on ice floes. Otters float on their backs. Trains run late in winter."
    await find({"walrus.md": crowd, "seal.md": far}, "walrus")
    read, queries = session.engine.store.read, []
    monkeypatch.setattr(
        session.engine.store, "read", lambda name, **kw: queries.append(name) or read(name, **kw)
    )
    text = "Walruses haul out on a beach."
    [vector] = session.embedder.embed([text])
    for name, body, exact in (("walrus.md", crowd, False), ("seal.md", far, True)):
        queries.clear()
        retriever = retrievers.SentenceRetriever(*await reach(session, name), k=2)
        nodes = await asyncio.to_thread(retriever.retrieve, text)
        every = session.embedder.embed(body.replace(". ", ".\n").splitlines()) @ vector
        assert ("search/exact" in queries) == exact
        assert np.allclose([node.score for node in nodes], sorted(every)[:-3:-1], atol=1e-4)
        assert np.allclose([n.embedding @ vector for n in nodes], [n.score for n in nodes], 1e-4)
        assert nodes[0].metadata["quote"].keys() == Quote.model_fields.keys() - {"caption"}


@pytest.mark.parametrize(("scored_whole", "fetch"), [(500, 200), (0, 1)])
async def test_many_statements_get_their_nearest_sentences_in_their_own_documents_and_in_others(
    session, tmp_path, name, monkeypatch, scored_whole, fetch
):
    monkeypatch.setattr(own_and_others, "SCORED_WHOLE", scored_whole)
    monkeypatch.setattr(own_and_others, "FETCH", fetch)
    texts = {
        "ferries.md": "Ferry fares rose in May. The bay was dredged. Fewer people took the ferry.",
        "trams.md": "The depot was painted green. Tram fares rose in June.",
        "bees.md": "Bees swarm in early summer.",
    }
    folder = write_documents(tmp_path / "docs", {n: (n, 2020, text) for n, text in texts.items()})
    await session.ingest(folder, name)
    library = await Library.open(session.engine.store, session.embedder, name, Rules(), date.max)
    quotes = [hit.quote for hit in await library.nearest("Anything.", 6)]
    ids, said = {q.document: q.document_id for q in quotes}, {q.id: q.text for q in quotes}
    asked = [
        own_and_others.Statement("Ferry fares went up.", {ids["ferries.md"]}, 2),
        own_and_others.Statement("Tram fares went up.", {ids["bees.md"]}, 3),
        own_and_others.Statement("A swarm of bees.", set(ids.values()), 1),
    ]
    found = await own_and_others.find(library, asked, 1)
    assert [[[said[key] for key in keys] for keys in near] for near in found] == [
        [
            ["Ferry fares rose in May.", "Fewer people took the ferry."],
            ["Tram fares rose in June."],
        ],
        [["Bees swarm in early summer."], ["Tram fares rose in June."]],
        [["Bees swarm in early summer."], []],
    ]


async def test_an_edited_document_is_found_only_as_it_now_reads(find):
    await find({"a.md": "The bag levy cut plastic litter by 40%."}, LITTER)
    found = await find({"a.md": "The bag levy cut plastic litter by 4%."}, LITTER)
    assert [one.quote for one in found] == ["The bag levy cut plastic litter by 4%."]


class Short(Embedder):
    def embed(self, texts):
        return super().embed(texts)[:, :64]

    backend = "onnx"


async def test_collections_of_different_dimensions_stay_apart(session, find, tmp_path):
    store, short = session.engine.store, Short(session.embedder.cache, "short")
    folder = write_documents(tmp_path / "short", {"short.md": ("A", 2020, LITTER)})
    await ingest(store, short, folder, "short")
    assert names(await find({"long.md": LITTER}, LITTER)) == ["long.md"]
    _, _, documents = await reach(session, "short.md")
    [vector] = short.embed([LITTER]).tolist()
    [row] = await store.read(
        "search/indexed", documents=documents, vector=vector, fetch=1, k=1, second=False
    )
    assert len(row["ids"]) == 1
    with pytest.raises(moot.BadInput, match="short"):
        await session.search(LITTER, collection="short")


async def test_a_second_source_is_heard_and_a_repeated_sentence_only_once(find):
    said = "The bag levy cut plastic litter in district {}."
    documents = {
        "a.md": " ".join(said.format(n) for n in range(12)),
        "b.md": f"{said.format(1)} A bag levy has cut the plastic litter in one district.",
    }
    found = await find(documents, "The bag levy cut plastic litter in district", top=10)
    assert len({one.quote for one in found}) == 10
    assert any(one.quote.startswith("A bag levy") for one in found)


async def test_a_quote_comes_with_its_neighbours_but_not_another_speakers_words(find):
    talk = (
        "HALE: We began the scheme in May. The bag levy cut plastic litter. "
        "However, bin liner sales doubled.\n\nROY: The shops hated every day of it.\n\n"
        "HALE: They soon got used to it.\n\nROY: Some of them never did."
    )
    first = (await find({"talk.txt": talk}, LITTER))[0]
    assert first.context == "We began the scheme in May."
    assert (first.quote, first.after) == (LITTER, "However, bin liner sales doubled.")
    assert (await find({"talk.txt": talk}, "bin liner sales doubled"))[0].after == ""


async def test_the_reranker_adds_most_to_the_sentence_that_answers(find):
    text = "How much did litter fall?"
    plain = {one.document: one.score for one in await find(DOSSIER, text, focus=-1)}
    reranked = await find(DOSSIER, text, focus=-1, rerank=True)
    gains = {one.document: one.score - plain[one.document] for one in reranked}
    assert gains["audit.md"] > max(gains["bank.md"], gains["shops.md"]) + 0.1
    assert await find(DOSSIER, "Jupiter's moons", rerank=True) == []


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" ?! ", {}, "empty"),
        (LITTER, {"top": 0}, "--top"),
        (LITTER, {"focus": 2}, "--focus"),
        (LITTER, {"aim": "doubt"}, "support or refute"),
        (LITTER, {"collection": "unheard-of"}, "no collection"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(session, text, options, message):
    with pytest.raises(moot.BadInput, match=message):
        await session.search(text, **options)


def test_the_command_prints_quotes_with_their_sources(cli, docs):
    done = cli("search", LITTER, "--docs", docs, "--for", "refute", "--top", 1, "--json")
    [found] = json.loads(done.stdout)
    assert (found["quote"], found["document"]) == (DOSSIER["audit.md"][2], "audit.md")
    assert (found["page"], found["score"] > 0) == (None, True)
    shown = cli("search", "bag levy", "--docs", docs, "--source", "harbour").stdout
    assert shown.startswith(f"1. {DOSSIER['bank.md'][2]}\n   bank.md, Harbour Bank, 2025-09-01")
