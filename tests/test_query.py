"""Analysts' Cypher: the saved queries, the limits and the output."""

import csv
import io
import json
import uuid

import pytest

from dossier import DOSSIER
from logs import anchored, challenged, claimed, opened, then
from moot_cypher import load, names
from moot_graph import moves as m
from moot_graph.analysts import readonly
from moot_graph.errors import BadInput
from scripted_thorough import objecting, ruling
from test_log import stored

ROSE = {"rose.md": ("Board", "2025", "The bag levy failed: plastic litter rose by 15%.")}


@pytest.fixture
def saved(session):
    return lambda name, **parameters: session.query(load(f"saved/{name}"), parameters)


async def test_the_saved_queries_over_two_debates(wipe, argue, saved):
    first, _ = await argue(), await argue(rounds=2)
    chain = await saved("conclusion_chain", id=first.id)
    assert [row["quote"] for row in chain] == [DOSSIER["audit.md"][2]]
    assert {row["conclusion"] for row in chain} == {action.text for action in first.actions}
    [needed] = await saved("key_preconditions")
    assert (needed["precondition"], needed["debates"]) == ("people notice the price", 2)
    rates = {row["source"]: row["rate"] for row in await saved("source_survival")}
    assert rates == {name: 1 for name, _, _ in DOSSIER.values()}
    assert await saved("rejected_claims") == [{"rejected": 0}]
    assert await saved("modal_conclusions") == await saved("contradicting_anchors") == []
    assert [row["source"] for row in await saved("evidence_search", text="parks")] == ["bank.md"]


async def test_anchors_that_contradict_each_other_across_debates(wipe, argue, model, saved):
    model.script["examine"] = objecting("40%", "contradiction", "Why did it rise?", "rose")
    model.script["rule"] = ruling("caveat")
    documents = {"audit.md": DOSSIER["audit.md"]} | ROSE
    one = await argue(documents)
    assert await saved("contradicting_anchors") == []
    assert await saved("recent_challenges") == [{"challenges": 1}]
    other = await argue(documents, stance="against")
    [row] = await saved("contradicting_anchors")
    assert {row[name].partition("-")[0] for name in ("anchor", "other_anchor")} == {
        one.id,
        other.id,
    }
    assert {row["source"], row["other_source"]} == set(documents)


@pytest.mark.parametrize(("position", "held"), [("hold", True), ("concede", False)])
async def test_a_claims_revisions_and_whether_it_is_still_held(session, saved, position, held):
    debate = challenged(anchored(opened(uuid.uuid4().hex)), "C1", upheld=True)
    for n in (2, 3):
        debate = challenged(claimed(debate, revises=f"C{n - 1}"), f"C{n}", upheld=True)
    await stored(session, then(debate, "proponent", m.Response(claim="C3", position=position)))
    revisions = await saved("claim_revisions", id=f"{debate.id}-C2")
    assert [(row["text"], row["upheld"]) for row in revisions] == [
        (f"Claim {n}", ["r"]) for n in (1, 2, 3)
    ]
    assert (f"{debate.id}-C3" in [row["claim"] for row in await saved("held_claims")]) == held


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CREATE (:Stray)", "not read-only"),
        ("\\u0043REATE (:Stray)", "not read-only|refused"),
        ("MATCH (t:Turn) CALL (t) { DETACH DELETE t } RETURN 1", "not read-only"),
        ("LOAD CSV FROM 'file:///rows.csv' AS row RETURN row", "not read-only"),
        ("SHOW TRANSACTIONS", "not read-only"),
        ("SHOW USERS", "not read-only|refused"),
        ("CALL dbms.listConfig()", "not read-only"),
        ("MATCH (n RETURN n", "refused"),
        ("RETURN size(reduce(s = $pad, n IN range(1, 40) | s + s))", "memory"),
        ("RETURN $missing", "--param"),
        ("UNWIND range(0, 100000000) AS n RETURN n", "10,000 rows"),
        ("UNWIND range(0, 1000000) AS n RETURN size(collect(range(0, 99) + [$pad + n]))", "memory"),
    ],
)
async def test_a_query_that_is_not_a_plain_bounded_read_is_refused(session, text, words):
    with pytest.raises(BadInput, match=words):
        await session.query(text, {"pad": "x" * 5000})
    assert await session.query("RETURN 'CREATE' AS delete") == [{"delete": "CREATE"}]


async def test_a_query_is_cut_off_by_time_and_by_size(session, monkeypatch):
    monkeypatch.setattr(readonly, "MAX_RESULT_CHARACTERS", 1000)
    with pytest.raises(BadInput, match="characters"):
        await session.query("UNWIND range(1, 50) AS n RETURN range(1, 50)")
    with monkeypatch.context() as patch:
        patch.delattr(readonly, "_plain")  # this row must not even arrive
        with pytest.raises(BadInput, match="characters"):
            await session.query("RETURN range(1, 20000000)")
    assert await session.query("RETURN 1 AS n") == [{"n": 1}]
    monkeypatch.setattr(readonly, "MAX_SECONDS", 1)
    with pytest.raises(BadInput, match="took over 1 seconds"):
        await session.query(
            "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(b)"
        )


def test_parameters_keep_their_types_and_no_csv_cell_is_a_formula(cli):
    given = {"n": "-3", "id": "007", "formula": " =1+1", "list": '["a"]', "text": "a=b,\nc"}
    pairs = [part for pair in given.items() for part in ("--param", "=".join(pair))]
    text = "RETURN " + ", ".join(f"${name} AS {name}" for name in given)
    assert json.loads(cli("query", text, *pairs, "--json").stdout) == [
        given | {"n": -3, "list": ["a"]}
    ]
    table = csv.DictReader(io.StringIO(cli("query", text, *pairs, "--format", "csv").stdout))
    assert list(table) == [given | {"formula": "'=1+1"}]
    listed = json.loads(cli("query", "--list", "--json").stdout)
    assert [row["name"] for row in listed if row["returns"].endswith(".")] == names("saved")
