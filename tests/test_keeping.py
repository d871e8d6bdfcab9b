"""Verifying, backing up, restoring and deleting."""

import asyncio
import json
import zipfile
from pathlib import Path

import pytest

import moot
from dossier import QUESTION, write_documents
from moot import servers
from moot_graph.errors import Conflict
from moot_graph.keeping import archive
from moot_graph.storage import feedback
from test_cli import held_at

BACKUPS = sorted(Path(__file__).with_name("backups").glob("*.zip"))
PROSE = "MATCH (d:Document {path: 'bank.md'}) "
EDITS = {
    "MATCH (c:Claim {round: 1}) SET c.status = 'rejected'": "differs from the log in: status",
    "MATCH (c:Claim {round: 1}) SET c:Reviewed, c.note = 'x'": "in: labels, note",
    "MATCH (e:Evidence {source: 'bank.md'}) SET e.text = 'No.'": "in: text",
    "MATCH (p:Precondition) DETACH DELETE p": "P1 is missing",
    "MATCH (:Claim {round: 1})-[r:SUPPORTED_BY]->() SET r.grade = 'C'": "SUPPORTED_BY]",
    "MATCH (a:Claim {round: 1}), (b:Claim {round: 2}) CREATE (a)-[:REVISES]->(b)": "REVISES]",
    "MATCH (d:Debate) SET d.watermark = 9999": "in: watermark",
    "CREATE (:MootClaim {id: 'planted'})": "planted belongs to no stored debate",
}


async def everything(cypher):
    """Every node and link, less what only says when something was written."""
    blank = "updated: 0, merged: 0, revision: 0, compared: 0, touched: 0, cursor: 0"
    nodes = await cypher(f"MATCH (n:!Migration) RETURN labels(n) AS labels, n {{.*, {blank}}} AS n")
    links = await cypher("MATCH (a)-[r]->(b) RETURN a.id, type(r), properties(r), b.id")
    rows = [(sorted(row["labels"]), row["n"]) for row in nodes] + links
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)


def rewritten(path, member, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_name("new.zip"), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path.with_name("new.zip")


async def test_a_hand_edit_of_the_graph_is_caught_and_rebuilt(wipe, argue, session, cypher):
    await argue()
    before = await everything(cypher)
    for edit, words in EDITS.items():
        await cypher(edit)
        problems = (await session.verify()).problems
        assert {problem.part for problem in problems} == {"graph"}, edit
        assert any(words in problem.text for problem in problems), edit
        assert (await session.verify(rebuild=True)).ok
    assert await everything(cypher) == before


@pytest.mark.parametrize(
    ("edit", "part", "words"),
    [
        ("MATCH (t:Turn {key: 'close'}) SET t.body = replace(t.body, '$2', '$3')", "log", "hash"),
        ("MATCH (t:Turn {seq: 3}) DELETE t", "log", "does not follow"),
        ("MATCH (t:Turn {key: 'close'}) DELETE t", "log", "was written up to"),
        ("MATCH (t:Turn {seq: 3}) SET t.role = 'user'", "log", "in: role"),
        (PROSE + "SET d.text = replace(d.text, '$2', '$3')", "quote", "not at its place"),
        (PROSE + "SET d.date = '1999'", "quote", "in: date"),
        (PROSE + "DETACH DELETE d", "quote", "lost its document"),
    ],
)
async def test_a_changed_record_is_caught_and_no_rebuild_hides_it(
    wipe, argue, session, cypher, edit, part, words
):
    await argue(rounds=1)
    await cypher(edit)
    [problem] = (await session.verify(rebuild=True)).problems
    assert (problem.part, words in problem.text) == (part, True)


async def test_a_backup_moves_everything_to_the_users_own_server(
    wipe, argue, session, cypher, cli, settings, tmp_path
):
    first = await argue()
    write_documents(tmp_path / "docs", {"shops.md": ("R", "2026", "The bag levy is a burden.")})
    await session.refresh(first.id)
    await session.retract("bank.md", reason="Withdrawn.")
    before = await everything(cypher)
    assert cli("backup", "all.zip").returncode == 0
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0
    assert "exists" in cli("backup", "all.zip").stderr

    await wipe()
    address = servers.neo4j(settings)
    own = {"MOOT_NEO4J_URI": address.uri, "MOOT_NEO4J_PASSWORD": address.password}
    result = cli("restore", "all.zip", "--json", MOOT_HOME=str(tmp_path / "other"), **own)
    assert json.loads(result.stdout)["debates"] == 2
    assert (await session.restore(tmp_path / "all.zip")).debates_present == 2
    assert await everything(cypher) == before
    assert "no problems" in cli("verify").stdout


async def test_a_debate_that_was_running_goes_on_from_a_backup(
    wipe, argue, session, model, tmp_path
):
    reached, release = held_at(model, "write")
    running = asyncio.create_task(argue())
    await asyncio.to_thread(reached.wait, 120)
    [summary] = await session.status()
    await session.backup(tmp_path / "b.zip")
    assert (await session.verify()).ok
    with pytest.raises(Conflict, match="running elsewhere"):
        await session.delete(summary.id)
    release.set()
    finished = await running

    await wipe()
    await session.restore(tmp_path / "b.zip")
    resumed = await session.resume(summary.id)
    assert (resumed.anchors, resumed.usage.calls) == (finished.anchors, finished.usage.calls)


async def test_a_restore_undoes_no_edit_and_refuses_a_bad_file_untouched(
    wipe, argue, session, cypher, tmp_path
):
    path, brief = tmp_path / "b.zip", await argue(rounds=1)
    await session.backup(path)
    await session.delete(brief.id)
    (tmp_path / "docs" / "audit.md").unlink()
    await session.ingest(tmp_path / "docs", str(tmp_path / "docs"))
    before = await everything(cypher)
    (tmp_path / "cut.zip").write_bytes(path.read_bytes()[:-50])
    for make, words in (
        (lambda: tmp_path / "cut.zip", "is damaged"),
        (lambda: rewritten(path, "sentences.jsonl", lambda _: b""), "0 of its 3 sentences"),
        (lambda: rewritten(path, "manifest.json", lambda b: b.replace(b": 2,", b": 9,")), "newer"),
        (lambda: rewritten(path, "manifest.json", lambda b: b.replace(b"001", b"999")), "newer"),
        (lambda: rewritten(path, "debates.jsonl", lambda b: b[:-9]), "is damaged"),
        (lambda: rewritten(path, "collections.jsonl", lambda b: b.replace(b"L6", b"L9")), "L9"),
    ):
        with pytest.raises(moot.MootError, match=words):
            await session.restore(make())
    assert await everything(cypher) == before
    await session.restore(path)
    restored = await session.brief(brief.id)
    assert (restored.memo, restored.outdated.reasons) == (brief.memo, ["audit.md was removed."])
    assert [one.documents for one in await session.collections()] == [2]


async def test_deleting_says_what_depends_and_leaves_that_whole(
    wipe, argue, session, cli, tmp_path
):
    first, second = await argue(), await argue()
    refused = cli("delete", first.id)
    assert (refused.returncode, len(await session.status())) == (2, 2)
    assert f"Debate {second.id} took a prior from it" in refused.stderr
    assert cli("delete", first.id, "--yes").returncode == 0
    assert [one.id for one in await session.status()] == [second.id]
    assert ((await session.verify()).problems, await session.brief(second.id)) == ([], second)

    refused = cli("collections", "remove", tmp_path / "docs")
    assert (refused.returncode, f"Debate {second.id} was argued" in refused.stderr) == (2, True)
    await session.remove(str(tmp_path / "docs"))
    report = await session.verify()
    assert (report.ok, report.unverifiable) == (True, 3)
    assert {cause.cause for one in await session.stale() for cause in one.causes} == {"removed"}


@pytest.mark.parametrize("path", BACKUPS, ids=lambda path: path.stem)
async def test_the_backup_of_every_release_opens_whole(wipe, session, path):
    briefs = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert (await session.restore(path)).debates == len(briefs)
    report = await session.verify()
    assert (report.problems, report.unverifiable) == ([], 0)
    with archive.opened(path) as (file, _):
        stored = {row["id"] for row in archive.read(file, "feedback")}
    store = session.engine.store
    kinds = (feedback.Label, feedback.Objected, feedback.Answer)
    assert {one.id for kind in kinds for one in await feedback.read(store, kind)} == stored
    for key, kept in briefs.items():
        if kept:
            assert (await session.brief(key)).model_dump(mode="json", include=set(kept)) == kept
            assert kept["question"] in await session.markdown(key)
        else:
            assert (await session.resume(key)).status == "complete"
    assert (await session.debate(QUESTION, collection="dossier")).anchors[0].prior
