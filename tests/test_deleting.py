"""What the user deletes goes from the whole database, but for what kept debates have quoted."""

import asyncio
import io

import marker
from dossier import AS_OF, DOSSIER, QUESTION, document, write_documents
from test_cli import held_at
from test_objections import CORRECTION, RECOUNT

# A debate's node has the brief's answer, which the scripted model writes by copying a quote.
QUOTING = {"Debate", "Turn", "Evidence", "Finding", "Claim", "MemoSentence", "Issue"}
# So far from the question that no search finds it, though the model reads it.
ASIDE = "".join(f"\n\nPlastic bags were counted in street {n}." for n in range(12))
ASIDE += "\n\nQuokkas sleep by day."


def files(documents):
    return {name: io.BytesIO(document(*parts)) for name, parts in documents.items()}


async def clean(session):
    return (await session.verify()).problems == []


async def test_a_document_goes_with_its_versions_and_original_and_then_its_collection(
    wipe, session, cypher, name
):
    office, day, said = DOSSIER["audit.md"]
    await session.upload(files(DOSSIER | {"audit.md": (office, "2020", f"{said}{ASIDE}")}), name)
    await session.upload(files({"audit.md": (office, day, f"{said}{ASIDE}")}), name)
    brief = await session.debate(QUESTION, collection=name, as_of=AS_OF)
    assert await marker.found(cypher, "quokka") == {"Document", "Sentence", "OriginalChunk"}

    await session.discard(name, "audit.md")
    assert await marker.found(cypher, "quokka") == set()
    assert await marker.found(cypher, "by 40%") <= QUOTING
    assert said in await session.markdown(brief.id)
    assert [cause.cause for one in await session.stale() for cause in one.causes] == ["removed"]
    assert (await session.verify(rebuild=True)).problems == []

    await session.remove(name)
    assert await marker.found(cypher, "Harbour Bank") <= QUOTING
    assert await clean(session)
    await session.delete(brief.id)
    assert await marker.found(cypher, "levy") | await marker.found(cypher, ".md") == set()


async def test_a_file_deleted_from_its_folder_goes_but_a_moved_or_unreadable_one_stays(
    wipe, session, cypher, name, tmp_path
):
    words = ("Quokkas", "Wombats", "Numbats")
    notes = {f"{n}.md": ("Zoo", "2020", f"{word} sleep by day.") for n, word in enumerate(words)}
    await session.ingest(docs := write_documents(tmp_path, notes), name)
    (docs / "0.md").unlink()
    (docs / "1.md").write_text("")
    (docs / "2.md").rename(docs / "3.md")
    await session.ingest(docs, name)
    stored = await cypher(
        "MATCH (d:Document) WHERE d.text IS NOT NULL RETURN d.path ORDER BY d.path"
    )
    assert [row["d.path"] for row in stored] == ["1.md", "2.md", "3.md"]
    assert await marker.found(cypher, "quokka") == set()


async def test_a_debate_may_go_on_to_cite_what_was_removed_under_it(wipe, session, model, name):
    await session.upload(files(DOSSIER), name)
    reached, release = held_at(model, "read")
    running = asyncio.create_task(session.debate(QUESTION, collection=name, rounds=1))
    await asyncio.to_thread(reached.wait, 120)
    for path in DOSSIER:
        await session.discard(name, path)
    release.set()
    assert (await running).anchors[0].evidence[0].superseded
    assert await clean(session)


async def test_an_objections_document_goes_with_its_last_version_or_its_collection(
    wipe, session, cypher, model, name, tmp_path
):
    model.script |= RECOUNT
    await session.upload(files({"audit.md": DOSSIER["audit.md"]}), name)
    first = await session.debate(QUESTION, collection=name, rounds=2)
    (file := tmp_path / "addendum.md").write_bytes(document("Audit Office", "2026-05", CORRECTION))
    second = await session.challenge(first.id, "a1", "A platypus miscounted.", document=file)
    third = await session.challenge(second.id, "c1", "The moon was full.")
    assert [one.name for one in await session.collections()] == [name]

    await session.delete(second.id)
    assert (await session.verify()).unverifiable == 0
    await session.delete(third.id)
    for word in ("recount", "platypus", "addendum", "objections-"):
        assert await marker.found(cypher, word) == set(), word
    assert await clean(session)

    await session.challenge(first.id, "a1", "That count was withdrawn.", document=file)
    await session.remove(name)
    assert await marker.found(cypher, "a recount found") <= QUOTING | {"Challenge", "Conclusion"}
    assert await cypher("MATCH (c:MootCollection) RETURN c") == []
    assert await clean(session)
