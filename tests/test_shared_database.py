"""On a Neo4j that another application uses too, with the same labels."""

import gzip
import json
from datetime import date, datetime
from pathlib import Path

import pytest

import moot
from moot_cypher import names, versioned
from moot_graph.analysts import readonly
from moot_graph.storage.migrations import migrate

HOME = Path(__file__).with_name("old_homes") / "3a8ebb5.json.gz"
BRIEFS = Path(__file__).with_name("backups") / "format-1-protocols.json"
LABELS = [
    *("Log", "Turn", "Request", "Migration", "Token", "Feedback", "Retraction", "Collection"),
    *("Document", "Sentence", "Debate", "Role", "Claim", "Evidence", "Precondition", "Challenge"),
    "Conclusion",
]
# An insurer's, with the names of properties that moot's queries look for.
THEIRS = {
    "app": "insurer",
    "id": "policy-7",
    "name": "fleet",
    "text": "The insured must report the levy.",
    "status": "rejected",
    "kind": "label",
    "seq": 0,
    "current": True,
    "watermark": 3,
    "queued": 1,
    "collection": "fleet",
    "path": "bank.md",
}
PLANT = "UNWIND $labels AS label CREATE (n:$(label)) SET n = $theirs"


@pytest.fixture
async def theirs(wipe, cypher):
    """Gives all that the other application has."""

    async def read():
        return await cypher(
            "MATCH (n {app: 'insurer'}) RETURN labels(n), properties(n), "
            "COLLECT { MATCH (n)-[r]-(m) RETURN [type(r), m.id] AS link ORDER BY link } AS links "
            "ORDER BY elementId(n)"
        )

    yield read
    await wipe()
    await cypher("MATCH (n:Migration {app: 'insurer'}) DETACH DELETE n")
    for name in ("role_id", "role_name"):
        await cypher("DROP CONSTRAINT $name IF EXISTS", name=name)


async def test_moot_touches_counts_and_shows_only_what_it_wrote(
    theirs, argue, session, cypher, settings, tmp_path
):
    async def shown():
        given = {"id": brief.id, "text": "levy"}
        saved = [await session.query(one.cypher, given) for one in readonly.saved().values()]
        # Lucene scores by deleted entries too, until it merges them away.
        saved = [[row | {"score": None} for row in rows] for rows in saved]
        counts = (await session.backup(tmp_path / "b.zip", replace=True)).counts
        lists = session.status, session.collections, session.tokens, session.labels, session.stale
        return [saved, counts, await session.queue.length(), *[await ask() for ask in lists]]

    brief = await argue(rounds=1)
    before = await shown()
    for _ in range(2):  # no constraint of moot's forbids twins
        await cypher(PLANT, labels=LABELS, theirs=THEIRS)
    await cypher(
        "MATCH (own:MootDebate|MootRole|MootClaim|MootEvidence|MootTurn|MootCollection) "
        "CREATE (twin:$([l IN labels(own) WHERE NOT l STARTS WITH 'Moot'])) "
        "SET twin = properties(own), twin.app = 'insurer' "
        "CREATE (twin)-[:REFRESHES]->(own), (own)-[:SUPPORTED_BY]->(twin)"
    )
    await cypher("MATCH (c:MootClaim), (e:MootEvidence) CREATE (c)-[:REMINDS_OF]->(e)")
    planted = await theirs()

    async with moot.connect(settings) as again:
        assert (await again.verify()).problems == []
    assert (await session.verify(rebuild=True)).problems == []
    assert (await shown(), await theirs()) == (before, planted)
    assert await cypher("MATCH ()-[r:REMINDS_OF]->() RETURN r LIMIT 1")

    await session.delete(brief.id)
    await session.remove(str(tmp_path / "docs"))
    assert await cypher("MATCH (n:!Migration) WHERE n.app IS NULL RETURN labels(n)") == []
    assert await theirs() == [row | {"links": []} for row in planted]


async def test_a_label_that_another_application_constrains_is_left_to_it(theirs, cypher, settings):
    await cypher("CREATE CONSTRAINT role_name FOR (n:Role) REQUIRE n.name IS UNIQUE")
    await cypher(PLANT, labels=["Role"], theirs=THEIRS | {"name": "user"})
    async with moot.connect(settings) as session:
        await session.restore(BRIEFS.with_name("format-1.zip"))
        assert (await session.verify()).problems == []
        assert await session.query("MATCH (n:Role) RETURN n.app AS app") == [{"app": "insurer"}]
        assert await session.query("MATCH (:MootRole)-[:ASSERTED]->(c:Claim) RETURN c")


async def test_a_home_of_the_first_release_opens_whole_beside_anothers_nodes(
    theirs, session, cypher, monkeypatch
):
    async def indexes():
        return {row["name"]: row["id"] for row in await cypher("SHOW INDEXES")}

    def revived(value):
        if set(value) == {"bytes"}:
            return bytes.fromhex(value["bytes"])
        if set(value) == {"time"}:
            return (datetime if "T" in value["time"] else date).fromisoformat(value["time"])
        return value

    store, fresh = session.engine.store, await indexes()
    home = json.loads(gzip.decompress(HOME.read_bytes()), object_hook=revived)
    await cypher("MATCH (n:Migration) DELETE n")
    await cypher("DROP INDEX evidence_index")
    # The insurer had this one first, under the name that moot would have given it.
    for statement in sorted(home["indexes"], key=lambda text: "`role_id`" not in text):
        await cypher(versioned(statement))
    await cypher(
        "UNWIND $nodes AS row CREATE (n:$(row[1])) SET n = row[2] "
        "WITH collect(n) AS made UNWIND $links AS row "
        "WITH row, made[$at[row[0]]] AS a, made[$at[row[3]]] AS b "
        "CREATE (a)-[r:$(row[1])]->(b) SET r = row[2]",
        nodes=home["nodes"],
        links=home["links"],
        at={node[0]: n for n, node in enumerate(home["nodes"])},
    )
    await cypher(PLANT, labels=LABELS, theirs=THEIRS)
    planted, apply = await theirs(), store.apply
    # The insurer's `role_id`, and any other to which Neo4j gave a dropped index's id.
    ids = await indexes()
    older = {name for name in ids if ids[name] < ids["migration_name"]}

    async def cut_off(statement):
        if "SET n:MootSentence" in statement:
            raise TimeoutError
        await apply(statement)

    monkeypatch.setattr(store, "apply", cut_off)
    with pytest.raises(TimeoutError):
        await migrate(store)
    monkeypatch.undo()
    await migrate(store)

    assert await theirs() == planted
    assert (await indexes()).keys() == fresh.keys() | older
    unmarked = "MATCH (n) WHERE none(l IN labels(n) WHERE l STARTS WITH 'Moot') RETURN n.app AS app"
    assert await cypher(unmarked) == [{"app": "insurer"}] * len(LABELS)
    report = await session.verify()
    assert (report.problems, report.migrations) == ([], names("migrations"))
    assert report.turns == sum("Turn" in labels for _, labels, _ in home["nodes"])
    for key, kept in json.loads(BRIEFS.read_text("utf-8")).items():
        if kept:
            assert (await session.brief(key)).model_dump(mode="json", include=set(kept)) == kept
    assert [token.name for token in await session.tokens()] == ["desk"]
    [waiting] = await session.queue.waiting(10)
    assert (await session.resume(waiting.debate)).status == "stopped"  # its inbox asked for that
    assert (await session.resume(waiting.debate)).anchors
    assert await session.query(readonly.saved()["evidence_search"].cypher, {"text": "levy"})


@pytest.mark.parametrize(
    "start", ["", "// CYPHER 25\n", "CYPHER runtime=slotted ", "/* mine */ cypher 5 "]
)
async def test_an_analysts_query_is_cypher_5_whatever_the_server_prefers(session, start):
    # Cypher 25 allows no `$` in a name.
    assert await session.query(start + "RETURN 1 AS a$b") == [{"a$b": 1}]
