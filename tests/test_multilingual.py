"""Other languages get the multilingual model, and English searches stay as they are."""

from dataclasses import replace

from dossier import write_documents
from moot_knowledge.models.embeddings import MINILM, MULTILINGUAL, Embedder

ENGLISH = {
    "bees.md": ("Farm Board", "2025", "The pesticide killed half of the bees in the orchards."),
    "trams.md": ("Transit Office", "2025", "The new tram line shortened journeys to work."),
    "school.md": ("School Trust", "2025", "Free lunches improved the pupils' exam results."),
}
GERMAN = {
    "deich.md": ("Wasseramt", "2025", "Der neue Deich hat das Dorf vor dem Hochwasser geschützt."),
    "miete.md": ("Mieterbund", "2025", "Die Mieten sind in der Innenstadt stark gestiegen."),
}
BEES = "Insecticides harm pollinators."


async def best(session, text, name):
    [found] = await session.search(text, collection=name, top=1)
    return found.document


async def model_of(session, name):
    return next(one.model for one in await session.collections() if one.name == name)


async def test_a_question_or_a_later_file_in_another_language(session, tmp_path, name):
    folder = write_documents(tmp_path / "docs", ENGLISH)
    await session.ingest(folder, name)
    before = await session.search(BEES, collection=name)
    assert await best(session, "农药会杀死蜜蜂。", name) == "bees.md"
    assert await best(session, "Das kostenlose Essen hilft den Schülern.", name) == "school.md"
    assert await session.search(BEES, collection=name) == before
    assert await model_of(session, name) == MINILM

    assert (await session.ingest(write_documents(folder, GERMAN), name)).warnings == []
    assert await model_of(session, name) == MULTILINGUAL
    assert await best(session, "A dam protects the village from floods.", name) == "deich.md"
    assert await best(session, BEES, name) == "bees.md"

    # A document that goes and comes back has new sentences.
    for _ in range(2):
        await session.discard(name, "miete.md")
        await session.ingest(folder, name)
        assert await best(session, "Housing has become more expensive.", name) == "miete.md"
    for file in GERMAN:
        await session.discard(name, file)
    assert [f.quote for f in await session.search(BEES, collection=name)] == [
        found.quote for found in before
    ]


async def test_german_stored_with_english_vectors_alone_needs_no_reindex(session, tmp_path, name):
    earlier = replace(session, embedder=Embedder(session.embedder.cache))
    await earlier.ingest(write_documents(tmp_path / "de", GERMAN), name)
    await session.ingest(write_documents(tmp_path / "en", ENGLISH), f"{name} en")
    assert await best(session, "房租上涨了。", name) == "miete.md"
    for options, model in (
        ({"collection": name}, MULTILINGUAL),
        ({"collection": f"{name} en", "priors_from": [name]}, MULTILINGUAL),
        ({"collection": f"{name} en"}, MINILM),
    ):
        opened = (await session.open("Should we raise the dam?", **options)).open
        assert (opened.corpus.embedding_model, opened.warnings) == (model, ())
