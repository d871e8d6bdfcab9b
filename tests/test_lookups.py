"""`status` and `query` start little, and look at no debate that the graph holds."""

import subprocess
import sys
import uuid

from logs import anchored, opened, then
from moot_graph import moves as m
from moot_graph.storage.migrations import migrate
from test_log import stored

MARKED = "MATCH (log:MootLog {unmerged: true}) RETURN log.id AS id"
CLAIMS = "MATCH (:Debate {id: $id})-[:HAS_CLAIM]->(c) RETURN count(c) AS n"


def imported(code):
    shown = f"import sys; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", shown], text=True).split())


def test_help_imports_no_heavy_library():
    assert not {"pydantic", "rich.console", "neo4j", "numpy"} & imported("import moot.cli")


def test_status_and_query_import_neither_a_session_nor_data_frames():
    code = "import moot.cli; moot.cli.common.import_lean_driver(); import moot.lookups"
    assert not {"moot.session", "numpy", "pandas", "networkx", "jgo"} & imported(code)


def test_reading_a_home_imports_no_model_library():
    heavy = {"openai", "llama_index", "onnxruntime", "xllamacpp"}
    assert not heavy & imported("import moot.blocking")


async def test_a_query_merges_the_marked_logs_and_a_merged_one_loses_its_mark(session, cypher):
    halt = m.Halt(status="stopped", cause="Stopped.")
    paused = then(anchored(opened(uuid.uuid4().hex)), "user", halt)
    await stored(session, paused)
    assert {"id": paused.id} in await cypher(MARKED)
    assert await session.query(CLAIMS, {"id": paused.id}) == [{"n": 1}]
    assert {"id": paused.id} not in await cypher(MARKED)

    # A merge of the pause that ends after the debate has gone on must leave the mark.
    await session.engine.log.append(then(paused, "proponent", m.Pass(round=2)))
    await session.engine.merger.merge(paused)
    assert {"id": paused.id} in await cypher(MARKED)


async def test_an_upgrade_marks_what_an_earlier_release_left_unmerged(session, cypher):
    await stored(session, debate := anchored(opened(uuid.uuid4().hex)))
    await cypher("MATCH (log:MootLog {id: $id}) REMOVE log.unmerged", id=debate.id)
    assert await session.query(CLAIMS, {"id": debate.id}) == [{"n": 0}]
    await cypher("MATCH (step:Migration) WHERE step.name ENDS WITH 'unmerged' DELETE step")
    await migrate(session.engine.store)
    assert await session.query(CLAIMS, {"id": debate.id}) == [{"n": 1}]
