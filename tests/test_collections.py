"""Ingestion, versions, duplicates and collections, in a real Neo4j."""

import json
import random
import re
from dataclasses import dataclass, field, replace

import numpy as np
import pytest

import moot
from dossier import AS_OF, DOSSIER, QUESTION, write_documents
from files import PICTURE, column, pdf
from moot_graph.moves.rules import Rules
from moot_knowledge.collections import catalogue
from moot_knowledge.ingestion import batches, duplicates
from moot_knowledge.library import Library
from moot_knowledge.models.embeddings import MULTILINGUAL, Embedder

SAID = "The bag levy cut litter by a third."


class Killed(Exception):
    pass


@dataclass(frozen=True)
class Watched(Embedder):
    """MiniLM, or its mirror image under another name. It fails once `calls` have been made."""

    calls: int | None = None
    asked: list[list[str]] = field(default_factory=list)

    def embed(self, texts):
        if len(self.asked) == self.calls:
            raise Killed
        self.asked.append(list(texts))
        return self.__dict__["real"].embed(texts) * (1 if self.model == Embedder.model else -1)

    @property
    def texts(self):
        return [text for call in self.asked for text in call]


def watched(session, **options):
    embedder = Watched(session.embedder.cache, **options)
    embedder.__dict__["real"] = session.embedder
    return replace(session, embedder=embedder)


@pytest.fixture
def name(request):
    return request.node.name


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "SENTENCES_AT_ONCE", 4)
    monkeypatch.setattr(catalogue, "SENTENCES_AT_ONCE", 4)
    monkeypatch.setattr(catalogue, "DELETED_AT_ONCE", 3)


async def quotes(session, name):
    library = await Library.open(session.engine.store, session.embedder, name, Rules(), AS_OF)
    return [hit.quote for hit in await library.nearest("The bag levy", 100)]


async def stored(session, name):
    return await session.query(
        "MATCH (d:Document {collection: $name})-[:HAS_SENTENCE]->(s) RETURN s.text AS text, "
        "s.embedding AS vector, s.title AS title, d.title_embedding AS title_vector ORDER BY text",
        {"name": name},
    )


def counts(n, start=0):
    return " ".join(f"The levy cut litter in town {k}." for k in range(start, start + n))


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


async def test_records_share_batches_and_each_title_is_embedded_once(session, tmp_path, name):
    records = [{"id": f"r{n}", "title": f"Bags {n % 2}", "text": counts(1, n)} for n in range(30)]
    write_records(tmp_path / "corpus.jsonl", records)
    write_records(tmp_path / "claims_dev.jsonl", [{"id": 1, "text": SAID}])
    session = watched(session)
    report = await session.ingest(tmp_path, name)
    assert (report.added, list(report.skipped)) == (30, ["claims_dev.jsonl"])
    assert [len(call) for call in session.embedder.asked] == [30, 2]
    row = (await stored(session, name))[0]
    expected = session.embedder.embed([counts(1), "Bags 0"])
    assert np.allclose([row["vector"], row["title_vector"]], expected, atol=1e-5)
    assert row["title"] == "Bags 0"
    assert {q.document for q in await quotes(session, name)} == {r["id"] for r in records}


async def test_only_the_changed_records_are_embedded_again(session, tmp_path, name):
    records = [{"id": n, "title": "Bags", "text": counts(1, n)} for n in range(3)]
    write_records(tmp_path / "corpus.jsonl", records)
    await session.ingest(tmp_path, name)
    write_records(tmp_path / "corpus.jsonl", [records[2], records[0] | {"text": SAID}, {"id": 9}])
    report = await session.ingest(tmp_path, name)
    assert (report.added, report.unchanged, report.removed, report.sentences) == (1, 1, 1, 1)
    assert list(report.skipped) == ["corpus.jsonl, line 3"]
    assert [row["text"] for row in await stored(session, name)] == [SAID, counts(1, 2)]


async def test_one_bad_file_is_named_and_does_not_stop_the_rest(session, docs, name):
    (docs / "a scan.pdf").write_bytes(pdf(PICTURE))
    (docs / "blank.txt").write_text("")
    (docs / "gone.md").symlink_to(docs / "nowhere")
    (docs / "linked").symlink_to(docs.parent)
    (docs / "photo.jpg").write_bytes(b"\xff\xd8")
    (docs / "undated.md").write_text(f"---\ndate: soon\n---\n{SAID}")
    report = await session.ingest(docs, name)
    assert (report.added, list(report.skipped)) == (
        3,
        ["a scan.pdf", "blank.txt", "gone.md", "linked", "photo.jpg", "undated.md"],
    )
    again = await session.ingest(docs, name)
    assert (again.unchanged, again.sentences, again.skipped) == (3, 0, report.skipped)
    brief = await session.debate(QUESTION, docs=docs, rounds=1)
    assert 'Skipped undated.md: "soon" is not a date. Write it as YYYY-MM-DD.' in brief.warnings


async def test_page_locator_and_tier_reach_the_quote(session, tmp_path, name):
    (tmp_path / "a.pdf").write_bytes(pdf(PICTURE, column([SAID]), author="A typist"))
    (tmp_path / "b.csv").write_text("Town,Bag levy\nOrsund,5\n")
    (tmp_path / "sources.csv").write_text(
        "file,publisher,date,tier\na.pdf,Audit Office,2025,official\nb.cvs,Bank,2024,2\n"
    )
    report = await session.ingest(tmp_path, name)
    found = {
        q.document: (q.page, q.locator, q.tier, q.publisher) for q in await quotes(session, name)
    }
    assert found == {"a.pdf": (2, None, 1, "Audit Office"), "b.csv": (None, "row 2", None, None)}
    assert report.warnings == [
        "sources.csv names files that are not there: b.cvs.",
        "In a.pdf, there is a picture but no text on page 1.",
    ]


async def test_a_corrected_row_in_sources_csv_is_a_new_version(session, docs, name):
    await session.ingest(docs, name)
    (docs / "sources.csv").write_text("file,date\naudit.md,2020\n")
    assert (await session.ingest(docs, name)).added == 1
    assert [q.date for q in await quotes(session, name) if q.document == "audit.md"] == ["2020"]


async def test_a_file_ingested_alone_and_with_its_folder_is_held_once(session, docs, name):
    await session.ingest(docs / "audit.md", name)
    assert (await session.ingest(docs, name)).unchanged == 1
    assert (await session.ingest(docs / "bank.md", name)).removed == 0
    assert len(await quotes(session, name)) == len(DOSSIER)


@pytest.mark.usefixtures("small_batches")
async def test_a_cut_off_ingestion_shows_the_old_version_and_goes_on(session, tmp_path, name):
    (tmp_path / "a.txt").write_text(SAID)
    await session.ingest(tmp_path, name)
    (tmp_path / "a.txt").write_text(counts(14))
    with pytest.raises(Killed):
        await watched(session, calls=3).ingest(tmp_path, name)
    assert [q.text for q in await quotes(session, name)] == [SAID]
    report = await session.ingest(tmp_path, name)
    assert report.sentences == 14 - 8
    assert len(await stored(session, name)) == len(await quotes(session, name)) == 14


def evidence(brief):
    return {e.document: e for a in (*brief.anchors, *brief.rejected) for e in a.evidence}


async def test_old_briefs_keep_their_quotes_marked_as_superseded(session, docs):
    old = await session.debate(QUESTION, docs=docs, as_of=AS_OF)
    assert {n: e.superseded for n, e in evidence(old).items()} == dict.fromkeys(DOSSIER, False)
    write_documents(docs, {"audit.md": (*DOSSIER["audit.md"][:2], SAID)})
    (docs / "shops.md").unlink()
    new = await session.debate(QUESTION, docs=docs, as_of=AS_OF)
    assert {e.quote for e in evidence(new).values()} == {SAID, DOSSIER["bank.md"][2]}

    kept = evidence(await session.brief(old.id))
    assert {e.quote for e in kept.values()} == {text for *_, text in DOSSIER.values()}
    assert {name for name, e in kept.items() if e.superseded} == {"audit.md", "shops.md"}
    assert "superseded" in (await session.markdown(old.id)).casefold()
    assert "superseded" not in (await session.markdown(new.id)).casefold()

    await session.remove(str(docs / ".." / "docs"))
    assert all(e.superseded for e in evidence(await session.resume(new.id)).values())
    await session.ingest(docs, str(docs.resolve()))
    assert await session.brief(new.id) == new


def prose(seed, sentences=40):
    chance = random.Random(seed)
    words = re.findall(
        r"\w+", "levy bags litter shops costs parks towns rose fell after before most"
    )
    return [f"The {' '.join(chance.choices(words, k=12))}." for _ in range(sentences)]


async def test_copies_count_as_the_source_of_their_original(session, tmp_path, name):
    speech = prose(1, 20)
    folder = write_documents(
        tmp_path / "docs",
        {
            "speech.md": ("Ministry", "2020", " ".join(speech)),
            "again.md": ("Gazette", "2021", " ".join(speech[:15] + prose(2, 4))),
            "other.md": ("Bank", "2019", " ".join(prose(3, 20) + speech[:2])),
        },
    )
    assert (await session.ingest(folder, name)).duplicates == {"again.md": "speech.md"}
    sources = {q.document: q.source for q in await quotes(session, name)}
    assert sources == {"speech.md": "ministry", "again.md": "ministry", "other.md": "bank"}
    origins = {q.document: q.origin for q in await quotes(session, name)}
    assert origins == {"speech.md": "Ministry", "again.md": "Ministry", "other.md": None}
    (folder / "speech.md").unlink()
    await session.ingest(folder, name)
    assert {q.source for q in await quotes(session, name)} == {"gazette", "bank"}


async def test_the_oldest_of_many_copies_is_the_original(session, tmp_path, name):
    text = " ".join(prose(1, 5))
    copies = {f"{n}.md": (f"Paper {n}", str(2001 + (n + 7) % 20), text) for n in range(20)}
    report = await session.ingest(write_documents(tmp_path / "docs", copies), name)
    assert set(report.duplicates.values()) == {"13.md"}


def originals(*texts):
    return duplicates.originals([duplicates.sketch(text) for text in texts])


def test_an_excerpt_is_a_copy_but_does_not_join_two_reports_that_quote_it():
    letter = prose(1, 30)
    found = originals(*map(" ".join, (letter, prose(2, 90) + letter, prose(3, 90) + letter)))
    assert list(found) == [0]


def test_short_texts_are_copies_only_when_their_words_are_the_same():
    assert originals(SAID, SAID.replace("third", "half"), SAID.upper()) == {2: 0}


@pytest.mark.usefixtures("small_batches")
async def test_a_changed_model_is_refused_until_a_reindex_has_finished(session, tmp_path, name):
    write_records(tmp_path / "c.jsonl", [{"id": n, "text": counts(4, 4 * n)} for n in range(3)])
    await session.ingest(tmp_path, name)
    before = await stored(session, name)
    other = watched(session, model="other/model")
    for refused in (other.debate(QUESTION, collection=name), other.ingest(tmp_path, name)):
        with pytest.raises(
            moot.BadInput, match=f"not other/model.*moot collections reindex {name}"
        ):
            await refused

    with pytest.raises(Killed):
        await watched(session, model="other/model", calls=4).reindex(name)
    for either in (session, other):
        with pytest.raises(moot.BadInput, match="partly re-indexed"):
            await either.debate(QUESTION, collection=name)

    (tmp_path / "c.jsonl").unlink()
    assert (await other.reindex(name)).model == "other/model"
    assert sum("levy cut" in text for text in other.embedder.texts) == 8
    for key in ("vector", "title_vector"):
        after = [row[key] for row in await stored(other, name)]
        assert np.allclose(after, -np.array([row[key] for row in before]), atol=1e-5)


@pytest.mark.usefixtures("small_batches")
async def test_going_back_after_a_cut_off_reindex_restores_every_vector(session, tmp_path, name):
    write_records(tmp_path / "c.jsonl", [{"id": n, "text": counts(4, 4 * n)} for n in range(3)])
    await session.ingest(tmp_path, name)
    before = [row["vector"] for row in await stored(session, name)]
    with pytest.raises(Killed):
        await watched(session, model="other/model", calls=4).reindex(name)
    await session.reindex(name)
    assert np.allclose([row["vector"] for row in await stored(session, name)], before, atol=1e-5)


async def test_a_model_that_cannot_load_leaves_the_collection_as_it_was(session, docs, name):
    broken = watched(session, model="other/model", calls=0)
    with pytest.raises(Killed):
        await broken.ingest(docs, name)
    await session.ingest(docs, name)
    with pytest.raises(Killed):
        await broken.reindex(name)
    assert len(await quotes(session, name)) == len(DOSSIER)


@pytest.mark.usefixtures("small_batches")
async def test_removing_a_collection_leaves_nothing_of_it_and_all_of_another(
    session, tmp_path, name
):
    write_records(tmp_path / "c.jsonl", [{"id": n, "text": counts(2, 2 * n)} for n in range(7)])
    await session.ingest(tmp_path, f"{name} kept")
    nodes = "MATCH (n:Document|Sentence|Collection) RETURN count(n) AS n"
    before = await session.query(nodes)
    await session.ingest(tmp_path, name)
    assert (await session.remove(name)).sentences == 14
    assert await session.query(nodes) == before


async def test_an_english_model_that_the_user_named_is_kept_with_a_warning(session, docs, name):
    session = watched(session)
    await session.ingest(docs, name)
    opened = await session.open("Soll die Stadt eine Abgabe einführen?", collection=name)
    assert any("question is in German" in w and "Unset MOOT_" in w for w in opened.open.warnings)
    (docs / "de.md").write_text("Die Abgabe hat den Müll stark verringert.", encoding="utf-8")
    [warning] = (await session.ingest(docs, name)).warnings
    assert "hold German text" in warning
    assert warning in (await session.open(QUESTION, collection=name)).open.warnings
    multilingual = watched(session, model=MULTILINGUAL)
    assert (await multilingual.ingest(docs, f"{name} 2")).warnings == []


def test_the_commands_ingest_list_reindex_and_remove(cli, docs, name):
    (docs / "scan.pdf").write_bytes(pdf(PICTURE))
    result = cli("ingest", docs, "--collection", name)
    assert "3 new or edited, 0 unchanged, 0 removed, 1 skipped" in result.stdout
    assert "Skipped scan.pdf: it has no text" in result.stdout
    row = {
        "name": name,
        "documents": 3,
        "sentences": 3,
        "languages": ["en"],
        "model": Embedder.model,
    }
    assert row in json.loads(cli("collections", "--json").stdout)
    assert json.loads(cli("collections", "reindex", name, "--json").stdout) == [row]
    assert json.loads(cli("collections", "remove", name, "--json").stdout) == [row]
    for arguments, words in {
        ("collections", "remove", name): "no collection named",
        ("ingest", docs / "scan.pdf"): "No document could be read",
    }.items():
        refused = cli(*arguments)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert words in refused.stderr
