"""Debates that were stored under version 1 of the rules."""

import gzip
import json
import re
import zipfile
from pathlib import Path

import keep_answers
import pytest

import moot
from moot import exports
from moot.queue.background import Background
from moot_graph import fragility
from moot_graph.errors import BadInput
from moot_graph.storage.hash_chain import unseal
from moot_graph.verdict import outcome
from moot_orchestrator.history import whatif
from moot_orchestrator.protocol import INTERRUPTED

BACKUP = Path(__file__).with_name("backups") / "format-1-protocols.zip"
ANSWERS = Path(__file__).with_name("old_homes") / "3a8ebb5-answers.json.gz"
TRIAD, AUDIT, COUNCIL, HALTED = "b3c0994bf1", "dbaf0cc65e", "ee39851663", "f6afd5e98e"


def logs():
    with zipfile.ZipFile(BACKUP) as file:
        return [json.loads(line) for line in file.open("debates.jsonl")]


def before_its_ruling(path):
    """The backup as it was while its council was suspended."""
    rows = logs()
    [turns] = (row["turns"] for row in rows if row["id"] == COUNCIL)
    del turns[[json.loads(body)["key"] for body, _ in turns].index("decision") :]
    with zipfile.ZipFile(BACKUP) as old, zipfile.ZipFile(path, "w") as new:
        for name in set(old.namelist()) - {"debates.jsonl"}:
            new.writestr(name, old.read(name))
        new.writestr("debates.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    return path


def as_far_as(old, new):
    """`new`, without the fields that `old` did not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


async def test_exports_and_what_ifs_are_those_that_the_first_release_gave(wipe, session):
    old = json.loads(gzip.decompress(ANSWERS.read_bytes()))
    new = await keep_answers.answers(session, BACKUP)
    assert (new.keys(), sum(len(one["whatif"]) for one in old.values())) == (old.keys(), 66)
    # The changelog names both differences: a superseded brief's notice, and a kind once guessed.
    for debate, own in new.items():
        own["md"] = re.sub(r"\*\*This brief is superseded.*\n\n", "", own["md"])
        own["argdown"] = re.sub(r"^\[Notice].*\n\n", "", own["argdown"])
        own["aif"]["nodes"] = [n for n in own["aif"]["nodes"] if n["nodeID"] != f"{debate}-notice"]
        for supposed in (*own["whatif"].values(), *old[debate]["whatif"].values()):
            for claim in supposed["anchors"] + supposed["fallen"] + supposed["reopened"]:
                for objection in claim["objections"]:
                    (objection["evidence"] or {}).pop("kind", None)
        assert as_far_as(old[debate], own) == old[debate]


def test_an_old_verdict_its_anchors_and_its_linchpins_are_computed_as_they_were():
    debates = [unseal(row["turns"]) for row in logs()]
    assert all(debate.is_legacy for debate in debates)
    weighed = [d for d in debates if d.close and d.open.protocol in ("triad", "check")]
    assert len(weighed) == 6
    for debate in weighed:
        brief, result = debate.close.brief, outcome(debate)
        anchors = {claim["id"] for claim in brief["anchors"] + brief["other_anchors"]}
        assert result.verdict == brief["verdict"]
        assert {f"{debate.id}-{anchor.docket.id}" for anchor in result.anchors} == anchors
        found = [(one.name, one.verdict) for one in fragility.linchpins(debate)]
        assert found == [(one["text"], one["verdict"]) for one in brief["linchpins"]]
        for one in brief["linchpins"]:
            supposed = whatif.suppose(debate, [one["id"]])
            assert (supposed.verdict, supposed.certainty) == (one["verdict"], None)


async def test_a_finished_one_exports_and_its_new_versions_follow_todays_rules(wipe, session):
    await session.restore(BACKUP)
    for debate in (TRIAD, COUNCIL, HALTED):
        for form in exports.FORMATS.keys() - {"pdf"}:
            assert await session.export(debate, form)
    before = await session.transcript(TRIAD)
    refreshed = await session.refresh(TRIAD)
    assert (refreshed.parent, refreshed.status) == (TRIAD, "complete")
    assert (await session.engine.log.read(refreshed.id)).findings
    assert len((await session.diff(TRIAD, refreshed.id)).kept) + len(refreshed.anchors) > 0
    assert await session.transcript(TRIAD) == before
    assert (await session.verify()).problems == []
    with pytest.raises(BadInput, match="not a setting"):
        await session.debate("Should we?", collection="dossier", version=1)


async def test_an_unfinished_one_is_argued_anew_once_also_from_the_queue(wipe, session):
    await session.restore(BACKUP)
    old = await session.brief(HALTED)
    assert (old.verdict, old.ended_by) == (None, INTERRUPTED)
    await session.queue.add(HALTED)
    runner = Background(session)
    await runner.driver.run(HALTED, await session.queue.mark(HALTED))
    [(waiting, _)] = await session.queue.waiting(10)
    assert f"anew as debate {waiting}" in (await session.brief(HALTED)).warnings[-1]
    assert (await runner.resume(HALTED)).id == waiting

    new = await session.resume(HALTED)
    assert (new.id, new.parent, new.status) == (waiting, HALTED, "complete")
    assert (await session.resume(HALTED)).id == waiting
    assert (await session.brief(HALTED)).outdated.newest == waiting
    assert (await session.verify()).problems == []


async def test_a_person_can_still_close_one_and_no_model_is_called(wipe, session, model, tmp_path):
    await session.restore(before_its_ruling(tmp_path / "b.zip"))
    waiting = await session.brief(COUNCIL)
    assert (waiting.status, waiting.details["plans"][0]["vetoed"]) == ("suspended", False)
    with pytest.raises(moot.MootError, match="not vetoed: 1"):
        await session.rule(COUNCIL, approve=True, plan=2, by="Duty engineer", reason="Go on.")
    ruled = await session.rule(COUNCIL, approve=True, by="Duty engineer", reason="It is certified.")
    assert (ruled.id, ruled.status, ruled.details["ruling"]["plan"]) == (COUNCIL, "complete", 1)
    assert "It is certified." in await session.markdown(COUNCIL)

    closed = await session.synthesize(HALTED)
    assert (closed.id, closed.verdict) == (HALTED, "undecided")
    assert "a side may be unheard" in closed.warnings[0]
    assert (model.requests, (await session.verify()).problems) == ([], [])
