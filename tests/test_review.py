"""The review, and MCP servers as evidence, on real servers."""

import hashlib
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import marker
import moot
from dossier import QUESTION
from kills import ordeal
from moot_graph.moves import Retrieval
from moot_graph.moves.deliberation import ToolCall, ToolResult
from scripted import Raw, first_choice

EXAMPLE = Path(__file__).parents[1] / "examples" / "line-stoppage"
WHY = "Why did line L2 stop on 2026-11-17?"
CAUSE = "Stopped for its planned quarterly calibration, booked in September."


def careful(request):
    match request.step:
        case "call":
            return {"line": "L2", "day": "2026-11-17"}
        case "find":
            return {"id": 1, "finding": "It shows 4711 faults."}
        case "moderate":
            known = "calibration" in request.prompt
            tool = first_choice(request.fields["tool"]) if known else "factory.work_orders"
            tool = "none" if known and request.prompt.count("(follow-up)") > 1 else tool
            return {"tool": tool, "question": "Was a tool changed?", "kind": "gap"}
        case "draft":
            action = {"verb": "establish", "what": "a reason code for planned calibration"}
            return {"finding": 1, "cause": "The face cutter was worn.", **action}
        case "check":
            return "True" if "calibration" in request.quote else "Unknown"


@pytest.fixture(scope="module")
def faulty():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    script = Path(__file__).with_name("faulty_server.py")
    with subprocess.Popen([sys.executable, script, str(port)]) as process:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/mcp"
        process.kill()


async def test_a_review_that_is_out_of_money_asks_no_follow_up(home, model, monkeypatch, trust):
    model.script["*"] = careful
    monkeypatch.chdir(EXAMPLE)
    trust(EXAMPLE)
    settings = moot.Settings.load(home=home, model_url=model.url, prices={"prompt": 1e4})
    # Each specialist's every call starts a server.
    settings.specialists = {"maintenance": settings.specialists["maintenance"]}
    async with moot.connect(settings) as session:
        brief = await session.debate(WHY, protocol="review", max_cost=1)
    assert (brief.status, model.asked("moderate")) == ("complete", [])
    assert model.asked("draft")


async def test_only_a_follow_up_shows_the_cause(home, model, monkeypatch, trust):
    model.script["*"] = careful
    monkeypatch.chdir(EXAMPLE)
    trust(EXAMPLE)
    async with moot.connect(moot.Settings.load(home=home, model_url=model.url)) as session:
        brief = await session.debate(WHY, protocol="review")
        text, trail = await session.markdown(brief.id), brief.details["trail"]
        assert (brief.verdict, brief.details["cause"], brief.warnings) == ("supported", CAUSE, [])
        assert brief.recommendation == "Establish a reason code for planned calibration."
        assert [call["tool"] for call in trail[5:]] == ["factory.work_orders", "erp.deliveries"]
        assert brief.anchors[0].id == trail[5]["claim"]
        assert "Maintenance (follow-up):" in text
        assert "4711" not in text
        assert (await session.verify(brief.id)).problems == []
        [kept] = await session.query(
            "MATCH (:Claim {id: $id})-->(:Evidence)-->(d:Document) RETURN d.text AS text",
            {"id": trail[5]["claim"]},
        )
        raw = kept["text"].rpartition("\n\n")[2]
        assert hashlib.sha256(raw.encode()).hexdigest() == trail[5]["sha256"]
        found = await session.anchors("calibration of the mill", collection="mcp")
        assert found[0].id == brief.anchors[0].id
        again = await session.challenge(brief.id, "A1", "The moon was full.")
        assert (again.recommendation, again.status) == (brief.recommendation, "complete")

    marks = ("reason code: tooling", "made parts", "PO-7731", "face cutter", "surface roughness")
    first = [r for r in model.asked("find") if "moderator asks" not in r.prompt]
    seen = [[mark for mark in marks if mark in request.prompt] for request in first]
    assert sorted(seen) == sorted([mark] for mark in marks)
    for request in model.asked("sign"):
        assert sum(mark in request.prompt for mark in marks) == 1


async def test_each_failure_of_a_server_is_a_named_gap(home, model, faulty):
    model.script["*"] = careful
    servers = {
        "slow": {"url": faulty, "timeout_seconds": 5},
        "plant": {"url": faulty, "max_bytes": 1000},
        "gone": {"command": ["no-such-program"]},
    }
    tools = ("slow.hangs", "plant.fails", "plant.floods", "plant.absent", "gone.any")
    staff = {f"s{n}": {"focus": "Stops.", "tools": [tool]} for n, tool in enumerate(tools)}
    settings = moot.Settings(home=home, model_url=model.url, mcp=servers, specialists=staff)
    async with moot.connect(settings) as session:
        brief = await session.debate(WHY, protocol="review")
    assert (brief.status, brief.verdict) == ("complete", "undecided")
    causes = (
        "within 5 seconds",
        "database is locked",
        "over its limit of 1,000",
        "no tool plant.absent",
    )
    for cause in (*causes, "The server gone failed"):
        assert sum(cause in warning for warning in brief.warnings) == 1
    assert "plant.search" not in str([request.prompt for request in model.requests])


async def test_no_call_is_made_twice_or_to_a_tool_that_is_not_listed(home, model, faulty):
    asked = {"question": "Is that all of it?", "kind": "gap"}
    replies = iter([{"tool": "plant.fails"}, {"tool": "plant.search"}])
    model.script |= {"*": careful, "call": {"words": "levy"}}
    model.script["moderate"] = lambda _: next(replies) | asked
    staff = {"buyer": {"focus": "Costs.", "tools": ["plant.search"]}}
    given = {"mcp": {"plant": {"url": faulty}}, "specialists": staff}
    async with moot.connect(moot.Settings(home=home, model_url=model.url, **given)) as session:
        brief = await session.debate(WHY, protocol="review")
        assert "Not called again" in await session.markdown(brief.id)
    assert [call["tool"] for call in brief.details["trail"]] == ["plant.search"]


async def test_a_search_tool_gives_a_triad_its_evidence(home, model, faulty, tmp_path):
    (tmp_path / "other.txt").write_text("The library opens at nine on weekdays.")
    web = {"url": faulty, "search": "search", "search_argument": "words"}
    async with moot.connect(
        moot.Settings(home=home, model_url=model.url, mcp={"web": web})
    ) as session:
        brief = await session.debate(QUESTION, docs=tmp_path, rounds=2)
    assert brief.verdict == "contested"
    assert {a.evidence[0].document for a in brief.anchors} == {f'web.search(words="{QUESTION}")'}
    assert not any(anchor.evidence[0].superseded for anchor in brief.anchors)


async def test_a_review_reaches_no_others_results_and_its_own_go_with_it(
    wipe, home, model, faulty, cypher
):
    model.script |= {"*": careful, "call": {"words": "levy"}, "moderate": Raw("")}

    def connect(tool):
        staff = {"fitter": {"focus": "Stops.", "tools": [f"plant.{tool}"]}}
        servers = {"plant": {"url": faulty, "search": "search", "search_argument": "words"}}
        settings = moot.Settings(home=home, model_url=model.url, mcp=servers, specialists=staff)
        return moot.connect(settings)

    async def read(session, brief, kind):
        moves = [turn.move for turn in await session.transcript(brief.id)]
        return {hit.quote.text: hit.quote for m in moves if isinstance(m, kind) for hit in m.hits}

    async with connect("embeds") as session:
        first = await session.debate(WHY, protocol="review")
        given = await read(session, first, ToolResult)
    assert {text: quote.locator for text, quote in given.items()} == {
        "Four files were found.": None,
        "A quokka chewed through the cable.": "plant://log",
        "fuse: blown": "plant://row",
        "The coolant pump tripped at noon.": "plant://page",
    }
    assert sum("gave plant://scan.pdf, but" in warning for warning in first.warnings) == 1

    async with connect("search") as session:
        second = await session.debate(WHY, protocol="review")
        objected = await session.challenge(second.id, "C1", "A quokka bit the bag levy's cable.")
        bare = await session.debate("Did a quokka chew the cable?", rounds=1)
        for brief in (objected, bare):
            found = await read(session, brief, Retrieval)
            assert found
            assert not any("chewed" in text for text in found)
        assert await session.collections() == []

        for brief in (first, second):
            await session.delete(brief.id)
        assert await marker.found(cypher, "chewed") == set()
        report = await session.verify()
        assert (report.problems, report.unverifiable) == ([], 0)
        for brief in (objected, bare):
            await session.delete(brief.id)
        assert await marker.found(cypher, "levy") == set()


async def test_only_a_tool_that_reads_is_called(home, model, faulty):
    def connect(**server):
        staff = {"fitter": {"focus": "Stops.", "tools": ["plant.unmarked", "plant.resets"]}}
        servers = {"plant": {"url": faulty, **server}}
        return moot.connect(moot.Settings(home=home, mcp=servers, specialists=staff))

    async with connect(search="resets") as session:
        tools = session.engine.beyond.tools
        kit = await tools.describe(["plant.unmarked", "plant.resets"])
        assert (kit.tools, ["read-only" in gap for gap in kit.gaps]) == ((), [True, True])
        for name in ("plant.unmarked", "plant.resets"):  # as a debate that resumes would
            result = await tools.call(ToolCall(tool=name, arguments={}), WHY, "d")
            assert "read-only" in result.gap
        assert "read-only" in (await tools.search("plant", WHY, "d")).gap
    async with connect(search="unmarked") as session:
        [hit] = (await session.engine.beyond.tools.search("plant", WHY, "d")).hits
        assert hit.quote.text == "The counter was reset 0 times."
    async with connect(read_only=["unmarked"]) as session:
        call = ToolCall(tool="plant.unmarked", arguments={})
        assert (await session.engine.beyond.tools.call(call, WHY, "d")).hits


def test_it_resumes_after_a_kill(home, model, faulty, tmp_path):
    model.script |= {"*": careful, "call": {"words": "levy"}, "moderate": Raw("")}
    staff = {name: {"focus": "Costs.", "tools": ["plant.search"]} for name in "abc"}
    given = {"mcp": {"plant": {"url": faulty}}, "specialists": staff}
    settings = moot.Settings(home=home, model_url=model.url, **given)
    assert ordeal(settings, WHY, None, ["moot"], 3, tmp_path, protocol="review")["acknowledged"]
