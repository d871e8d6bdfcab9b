"""Collections that an earlier release stored, and documents that are read once more."""

import docx
import pytest

from dossier import AS_OF, DOSSIER, QUESTION, write_documents
from files import column, pdf, saved, zipped
from intakes import written
from moot_knowledge import readers
from moot_knowledge.ingestion import changes
from moot_knowledge.readers import properties

SAID = "The bag levy cut plastic litter in Alby by 30%."


@pytest.fixture
def as_released(session, cypher, monkeypatch):
    """Ingests as the first release did: with a file's author and day, and with no outline."""

    async def ingest(path, collection):
        with monkeypatch.context() as patch:
            patch.setattr(changes, "READING", 3)
            patch.setattr(properties, "fields", lambda *_: {"publisher": "Typist", "date": "2026"})
            await session.ingest(path, collection)
        mine = "MATCH (d:MootDocument {collection: $name})"
        await cypher(f"{mine} REMOVE d.reading, d.outline, d.taken", name=collection)

    return ingest


async def test_rereading_makes_only_the_briefs_on_changed_documents_stale(
    session, cypher, as_released, tmp_path, name
):
    word = docx.Document()
    word.add_paragraph(SAID)
    typed, folder = f"{name}-typed", write_documents(tmp_path / "docs", DOSSIER)
    await as_released(written(tmp_path / "word", {"a.docx": saved(word)}) / "a.docx", typed)
    await as_released(folder, name)
    briefs = [
        await session.debate(QUESTION, collection=one, as_of=AS_OF, rounds=2)
        for one in (name, typed)
    ]
    assert f"moot collections reread {name}" in " ".join(briefs[0].warnings)
    anchors = await session.anchors(QUESTION, collection=name)
    cited = [one.evidence[0].document for one in anchors]
    kept, resplit, gone = dict.fromkeys([*cited, *DOSSIER])
    # One document is now split in another way, one is gone, and two were never named.
    mine = "MATCH (:MootDocument {collection: $name, path: $path})-->(s:MootSentence)"
    await cypher(f"{mine} SET s.context = 'x'", name=name, path=resplit)
    (folder / gone).unlink()
    written(tmp_path, {"docs/new.txt": SAID, "word/private.txt": SAID})

    report = await session.reread(name)
    assert (report.added, report.unchanged, report.removed, report.sentences) == (1, 1, 0, 1)
    assert list(report.skipped) == [str(folder / gone)]
    assert (await session.reread(typed)).added == 1
    [held] = await session.documents(typed)
    assert (held.path, held.publisher, held.date) == ("a.docx", None, None)
    stale = {one.id: one.causes[0].cause for one in await session.stale()}
    assert [stale.get(brief.id) for brief in briefs] == [None, "changed"]
    assert {kept, resplit} <= set(cited)
    assert anchors[0].id in [one.id for one in await session.anchors(QUESTION, collection=name)]
    assert (await session.reread(typed)).added == 0


async def test_papers_of_one_journal_are_sources_of_their_own_and_a_zip_stays_in_step(
    session, tmp_path, name
):
    entry = "@article{{k, journal = {{Litter}}, year = 2020, file = {{{0}.txt}}}}\n"
    members = {f"{town}.txt": SAID.replace("Alby", town) for town in ("Alby", "Brenn", "Cove")}
    members["list.bib"] = "".join(entry.format(town) for town in ("Alby", "Brenn"))
    written(tmp_path, {"a.zip": zipped(members)})
    first = await session.ingest(tmp_path / "a.zip", name)
    assert first.taken["a.zip/Alby.txt"]["publisher"] == {"value": "Litter", "from": "list.bib"}
    assert (await session.documents(name))[0].taken == dict.fromkeys(
        ("publisher", "date"), "list.bib"
    )
    found = await session.search(SAID, collection=name)
    assert {(one.publisher, one.origin) for one in found} == {
        *(("Litter", "a.zip/Alby.txt"), ("Litter", "a.zip/Brenn.txt"), (None, None)),
    }
    del members["Cove.txt"]
    second = await session.ingest(written(tmp_path, {"a.zip": zipped(members)}) / "a.zip", name)
    assert (second.added, second.unchanged, second.removed) == (0, 2, 1)
    assert second.taken == first.taken


async def test_pages_that_gave_nothing_are_not_read_twice(session, tmp_path, name, monkeypatch):
    written(tmp_path, {"a.txt": SAID, "logo.pdf": pdf(column(["Harbour Bank"]))})
    first = await session.ingest(tmp_path, name)
    with monkeypatch.context() as patch:
        patch.delattr(readers, "read")
        assert (await session.ingest(tmp_path, name)).skipped == first.skipped != {}
    written(tmp_path, {"logo.pdf": pdf(column([SAID]))})
    assert (await session.ingest(tmp_path, name)).added == 1
