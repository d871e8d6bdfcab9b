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
from scripted import Raw
from scripted_protocols import choices, explaining, findings, read, signing

EXAMPLE = Path(__file__).parents[1] / "examples" / "line-stoppage"
WHY = "Why did line L2 stop on 2026-11-17?"
CAUSE = "The mill stopped for its planned quarterly calibration."
ACTION = "Establish a reason code for planned calibration."
BOTH = pytest.mark.parametrize("depth", ["thorough", "quick"])


def careful(request):
    asked = {"tool": "factory.work_orders", "question": "Was a tool changed?", "kind": "gap"}
    known = "calibration" in request.prompt
    match request.name:
        case "review/call":
            return {"line": "L2", "day": "2026-11-17"}
        case "review/read":
            return {"findings": [read(request)["findings"][0] | {"shows": "It shows 4711 faults."}]}
        case "review/moderate" if asked["tool"] in choices(request, "tool"):
            return asked
        case "review/follow_up" if asked["tool"] in choices(request, "tool") and not known:
            return {"follow_ups": [asked]}
        case "review/why":
            return "Yes" if known else "No"
        case "review/draft" if known:
            return {"finding": 1, "cause": CAUSE, "verb": "establish", "what": ACTION}
        case "review/cause" if known:
            [key] = [key for key, text in findings(request).items() if "calibration" in text]
            return {"finding": key, "chain": [], "cause": CAUSE, "action": ACTION}
        case "review/explain":
            return explaining({"calibration": "cause", "tooling": "link"})(request)
        case "hearing/check":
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
        brief = await session.debate(WHY, protocol="review", max_cost=3.5)
    assert (brief.status, model.asked("follow_up")) == ("complete", [])
    assert model.asked("cause")


@BOTH
async def test_only_a_follow_up_shows_the_cause(home, model, monkeypatch, trust, depth):
    model.script["*"] = careful
    monkeypatch.chdir(EXAMPLE)
    trust(EXAMPLE)
    settings = moot.Settings.load(home=home, model_url=model.url)
    if depth == "quick":  # each specialist's every call starts a server
        settings.specialists = {"maintenance": settings.specialists["maintenance"]}
    async with moot.connect(settings) as session:
        brief = await session.debate(WHY, protocol="review", depth=depth)
        text, trail = await session.markdown(brief.id), brief.details["trail"]
        assert (brief.verdict, brief.details["cause"], brief.warnings) == ("supported", CAUSE, [])
        assert brief.answer.startswith("Root cause found (")
        assert [call["tool"] for call in trail[len(settings.specialists) :]] == [
            "factory.work_orders"
        ]
        assert brief.anchors[0].id == trail[-1]["claim"]
        assert "Maintenance (follow-up):" in text
        assert "4711" not in text
        assert (await session.verify(brief.id)).problems == []
        [kept] = await session.query(
            "MATCH (:Claim {id: $id})-->(:Evidence)-->(d:Document) RETURN d.text AS text",
            {"id": trail[-1]["claim"]},
        )
        raw = kept["text"].rpartition("\n\n")[2]
        assert hashlib.sha256(raw.encode()).hexdigest() == trail[-1]["sha256"]
        found = await session.anchors("calibration of the mill", collection="mcp")
        # Of the reviews in this home that anchored one record, only one is listed.
        assert brief.anchors[0].evidence[0].quote in [one.evidence[0].quote for one in found]
        again = await session.challenge(brief.id, "A1", "The moon was full.")
        assert (again.recommendation, again.status) == (brief.recommendation, "complete")

    if depth == "quick":
        assert (brief.recommendation, brief.sentences("answer")[0].text) == (ACTION, CAUSE)
        assert "face cutter" not in model.asked("draft")[0].prompt
        return
    assert ACTION in model.asked("write")[0].prompt
    marks = ("reason code: tooling", "made parts", "PO-7731", "face cutter", "surface roughness")
    first = [r for r in model.asked("review/read") if "moderator asks" not in r.prompt]
    for requests in (first, model.asked("sign_off")):
        seen = [[mark for mark in marks if mark in request.prompt] for request in requests]
        assert sorted(seen) == sorted([mark] for mark in marks)


@pytest.fixture
def shop(home, model, faulty):
    """Runs a review with one specialist, whose tool gives back these records."""

    async def run(question, *records, **options):
        model.script["call"] = {"records": list(records)}
        staff = {"clerk": {"focus": "Orders.", "tools": ["shop.echoes"]}}
        given = {"mcp": {"shop": {"url": faulty}}, "specialists": staff}
        async with moot.connect(moot.Settings(home=home, model_url=model.url, **given)) as session:
            return await session.debate(question, protocol="review", rounds=1, **options)

    return run


@BOTH
@pytest.mark.parametrize(
    ("question", "record", "is_cause"),
    [
        ("Why were orders late?", "We took 412 orders for delivery in Leeds.", False),
        ("Why did the kiln crack?", "A blocked flue overheated the kiln wall.", True),
    ],
)
async def test_a_model_says_what_is_a_cause(shop, model, question, record, is_cause, depth):
    """The draft repeats the record, which therefore bears it out in either case."""
    model.script |= {"check": "True", "why": "Yes" if is_cause else "No"}
    model.script["explain"] = explaining({".": "cause" if is_cause else "link"})
    brief = await shop(question, record, depth=depth)
    assert (brief.verdict == "supported", brief.details["cause"] == record) == (is_cause,) * 2
    assert brief.lead.startswith("Root cause found" if is_cause else "No root cause was shown")
    assert (
        brief.conditions == f"{'Root cause' if is_cause else 'Suspected, but not shown'}: {record}"
    )


async def test_an_objection_brings_a_second_draft_and_a_misreading_gives_way(shop, model):
    def misread(request):
        first, second = read(request)["findings"]
        return {"findings": [first | {"shows": "A careless intern let it expire."}, second]}

    model.script["review/read"] = misread
    model.script["cause"] = {"finding": "F1.1.1", "chain": []} | {
        "cause": "The certificate expired.",
        "action": "Renew certificates automatically.",
    }
    model.script["sign_off"] = signing(False, "Logins failed before it expired.")
    model.script["explain"] = explaining({"intern": "cause", "Logins": "against"}, misread="intern")
    records = ("The certificate expired at noon.", "Logins had failed since the morning.")
    brief = await shop("Why did logins fail?", *records)

    assert "specialist objects: Logins failed before" in model.asked("cause")[1].prompt
    assert (brief.verdict, brief.lead[:26]) == ("contested", "The root cause is disputed")
    assert "Clerk objects" in str(brief.sections)
    assert "careless" not in brief.model_dump_json()


async def test_where_nothing_suggests_a_cause_none_is_named(shop, model):
    model.script["cause"] = {"finding": None, "chain": [], "cause": "", "action": ""}
    brief = await shop("Why did the bread not rise?", "The bakery opened at six.")
    assert (brief.status, brief.lead) == ("complete", "No root cause was shown.")
    assert (brief.conditions, brief.actions, model.asked("sign_off")) == (None, [], [])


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
    model.script["follow_up"] = lambda _: {"follow_ups": [next(replies) | asked]}
    staff = {"buyer": {"focus": "Costs.", "tools": ["plant.search"]}}
    given = {"mcp": {"plant": {"url": faulty}}, "specialists": staff}
    async with moot.connect(moot.Settings(home=home, model_url=model.url, **given)) as session:
        brief = await session.debate(WHY, protocol="review", rounds=1)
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
    model.script |= {"*": careful, "call": {"words": "levy"}, "follow_up": Raw("")}

    def connect(tool):
        staff = {"fitter": {"focus": "Stops.", "tools": [f"plant.{tool}"]}}
        servers = {"plant": {"url": faulty, "search": "search", "search_argument": "words"}}
        settings = moot.Settings(home=home, model_url=model.url, mcp=servers, specialists=staff)
        return moot.connect(settings)

    async def hits(session, brief, kind):
        moves = [turn.move for turn in await session.transcript(brief.id)]
        return {hit.quote.text: hit.quote for m in moves if isinstance(m, kind) for hit in m.hits}

    async with connect("embeds") as session:
        first = await session.debate(WHY, protocol="review")
        given = await hits(session, first, ToolResult)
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
            found = await hits(session, brief, Retrieval)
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
    model.script |= {"*": careful, "call": {"words": "levy"}, "follow_up": Raw("")}
    staff = {name: {"focus": "Costs.", "tools": ["plant.search"]} for name in "abc"}
    given = {"mcp": {"plant": {"url": faulty}}, "specialists": staff}
    settings = moot.Settings(home=home, model_url=model.url, **given)
    assert ordeal(settings, WHY, None, ["moot"], 3, tmp_path, protocol="review")["acknowledged"]
