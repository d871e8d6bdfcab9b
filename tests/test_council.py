"""The council, on its example's three variants."""

import base64
import hmac
import json
import re
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import moot
from dossier import write_documents
from kills import ordeal
from moot_graph.errors import Conflict
from scripted import Raw

EXAMPLE = Path(__file__).parents[1] / "examples" / "spare-motor"
QUESTION = "Should we install the Varn spare motor on the mixer?"
BAD = re.compile("overheat(s|ed)|no ATEX")
SECRET = "a secret of some length"


def statement(request):
    return re.findall("^Statement: (.*)", request.prompt, re.MULTILINE)[-1]


def careful(request):
    risks = {"confidence": 8, "safety_risk": 3, "financial_risk": 2}
    match request.step:
        case "plan_screen":
            return "Drawback" if BAD.search(request.quote) else "Benefit"
        case "plead":
            return {"claim": request.quote, **risks}
        case "rate":
            return risks
        case "audit":
            about = [word for word in ("ATEX", "45 kW") if request.prompt.count(word) > 1]
            return "Unknown" if not about else "Broken" if BAD.search(request.quote) else "Kept"
        case "confirm":
            return "No"
        case "vote":
            return "Wait" if "As the Skeptic" in request.prompt else "Proceed"
        case "check":
            pair = statement(request), request.quote
            clash = all("overheat" in text for text in pair)
            return "False" if clash and sum(bool(BAD.search(t)) for t in pair) == 1 else "Unknown"


@pytest.fixture
def council(session, model):
    model.script["*"] = careful

    def run(variant, through=session, **options):
        given = {"docs": EXAMPLE / variant, "red_lines": EXAMPLE / "red-lines.txt", "rounds": 2}
        given |= {"protocol": "council", "as_of": date(2026, 12, 1)}
        return through.debate(QUESTION, **given | options)

    return run


@pytest.fixture
def receiver():
    """Answers with each of its `statuses` in turn, and then with 204."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls.append(
                (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
            )
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.statuses = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


async def test_a_higher_authority_settles_a_dispute_and_openings_are_blind(council, session, model):
    brief = await council("consensus")

    assert (brief.outcome, brief.status) == ("CONSENSUS_REACHED", "complete")
    assert brief.recommendation == "Adopt the plan: install the Varn spare motor on the mixer."
    [fallen] = brief.rejected
    assert fallen.evidence[0].document == "shift-note.md"
    assert fallen.reason == "a source of higher authority contradicts it"
    [plan] = brief.details["plans"]
    assert (plan["compliance"], plan["borda"]) == ({"R1": "kept", "R2": "kept"}, 1.6)
    assert (await session.verify(brief.id)).problems == []
    # Each pleading sees one quote, and no claim or rating.
    assert len(model.asked("plead")) >= 2
    for request in model.asked("plead"):
        assert len(re.findall("^Quote", request.prompt, re.MULTILINE)) == 1
    for request in (*model.asked("plead"), *model.asked("rate"), *model.asked("audit")):
        assert not re.search(r"^(Claim|- for|- against):|risk\W+[1-9]", request.prompt, re.M)


async def test_a_veto_names_its_red_line_and_is_final(council, session, model):
    brief = await council("veto")
    assert (brief.outcome, brief.verdict) == ("VETOED_BY_AUDIT", "refuted")
    assert "no ATEX certificate" in brief.anchors[0].evidence[0].quote
    assert len({anchor.evidence[0].quote for anchor in brief.anchors}) == len(brief.anchors)
    assert "crosses red line R1" in await session.markdown(brief.id)
    assert not model.asked("vote")
    with pytest.raises(Conflict):
        await session.rule(brief.id, approve=True, by="The manager", reason="We need it.")


async def test_a_ticket_on_another_matter_vetoes_nothing_that_the_datasheet_keeps(council, model):
    model.script["audit"] = lambda request: "Broken" if "overheat" in request.quote else "Kept"
    [plan] = (await council("escalated", rounds=1)).details["plans"]
    assert plan["compliance"] == {"R1": "kept", "R2": "kept"}


async def test_an_escalation_notifies_and_waits_for_a_ruling(council, settings, receiver, cli):
    receiver.statuses = [500, 503, 500]
    hook = {"url": f"http://127.0.0.1:{receiver.server_port}/", "secret": SECRET}
    given = {"home": settings.home, "model_url": settings.model_url}
    hooked = moot.Settings(**given, webhook=hook | {"attempts": 2, "wait_seconds": 0})
    async with moot.connect(hooked) as session:
        brief = await council("escalated", session, rounds=3)
        assert (brief.outcome, brief.status) == ("ESCALATED_TO_HITL", "suspended")
        assert "not delivered: it answered 503" in brief.warnings[0]
        for _ in range(2):
            brief = await session.resume(brief.id)
        assert (brief.status, len(brief.warnings), len(receiver.calls)) == ("suspended", 1, 4)

    headers, body = receiver.calls[-1]
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    digest = base64.b64encode(hmac.digest(SECRET.encode(), signed, "sha256")).decode()
    assert headers["webhook-signature"] == f"v1,{digest}"
    assert len({headers["webhook-id"] for headers, _ in receiver.calls}) == 1
    [dispute] = json.loads(body)["data"]["open_disputes"]
    assert {dispute[side]["document"][:6] for side in ("one", "other")} == {"mill-a", "mill-b"}

    assert json.loads(cli("status", brief.id, "--json").stdout)[0]["status"] == "suspended"
    who = ("--by", "The plant manager", "--reason", "Test it first.")
    assert cli("rule", brief.id, "--plan", 2, *who).returncode == 2
    ruled = json.loads(cli("rule", brief.id, "--reject", *who, "--json").stdout)
    assert (ruled["status"], ruled["details"]["ruling"]["plan"]) == ("complete", 0)
    assert (
        "The plant manager rules for no plan: Test it first." in cli("transcript", brief.id).stdout
    )


@pytest.mark.parametrize(
    ("script", "obstacle"),
    [
        ({"rate": Raw("")}, "The auditor failed to answer"),
        ({"rate": {"confidence": 9, "safety_risk": 8, "financial_risk": 0}}, "safety risk of 8"),
        ({"audit": "Broken", "confirm": "Yes"}, "in doubt whether plan 1 keeps red line R1"),
        ({"audit": "Unknown"}, "No document shows that plan 1 keeps red line R1"),
    ],
)
async def test_what_blocks_consensus(council, model, script, obstacle):
    model.script |= script
    brief = await council("consensus", rounds=1)
    assert brief.outcome == "ESCALATED_TO_HITL"
    assert obstacle in brief.details["at_issue"][0]


@pytest.mark.parametrize(
    ("last", "finding", "confirm", "expected"),
    [
        ("Inspectors cleared the Varn spare motor for the mixer.", "Kept", "Yes", "kept"),
        ("Inspectors cleared the Varn spare motor for the mixer.", "Kept", "No", "not shown"),
        ("Inspectors saw the Varn spare motor's certificate expire.", "Broken", "No", "breached"),
    ],
)
async def test_the_auditor_reads_on(council, model, tmp_path, last, finding, confirm, expected):
    """The two nearest sentences settle nothing, or seem to show the rule kept."""
    asked = "about the ATEX certificate for dust zone 21 of the Varn spare motor on the mixer."
    text = f"Purchasing asked {asked} The night shift asked {asked} {last}"
    folder = write_documents(tmp_path / "docs", {"notes.md": ("Mill", "2026", text)})
    (rule := tmp_path / "rule.txt").write_text(
        "A motor needs an ATEX certificate for dust zone 21."
    )
    early = "Kept" if expected == "breached" else "Unknown"
    model.script["audit"] = lambda request: finding if "Inspectors" in request.quote else early
    model.script["confirm"] = confirm
    brief = await council("", docs=folder, red_lines=rule, rounds=1)
    assert [request.quote for request in model.asked("audit")][2:] == [last]
    assert brief.details["plans"][0]["compliance"] == {"R1": expected}
    assert (brief.outcome == "CONSENSUS_REACHED") == (expected == "kept")


async def test_rival_plans_are_ranked_and_a_miscitation_costs_its_author(council, model):
    def plead(request):
        invented = "words for the plan" in request.prompt
        return careful(request) | ({"claim": "The motor saves 987 tonnes."} if invented else {})

    def vote(request):
        shares = {"A": 0.6, "B": 0.3} if "the Proponent" in request.prompt else {"A": 0.1, "B": 0.6}
        return Raw("A", probabilities=shares | {"Wait": 0.05})

    model.script |= {
        "plead": plead,
        "vote": vote,
        "propose": {"plans": ["Rent the Varn spare motor"]},
    }
    brief = await council("consensus", plans=["Buy the Varn spare motor"], propose=1, rounds=1)

    own = [one for one in brief.details["statements"] if one["author"] == "proponent"]
    assert {(one["confidence"], one["stands"]) for one in own} == {(0.48, False)}
    weight = 0.8 ** len(own)
    assert brief.details["weights"] == {"proponent": round(weight, 3), "skeptic": 1, "auditor": 1}
    scores = [plan["borda"] for plan in brief.details["plans"]]
    assert scores == [round(2 * 0.48 * weight + 1.6, 3), round(0.48 * weight + 3.2, 3)]
    assert "987" not in brief.model_dump_json()


def test_it_resumes_after_kills(settings, model, name, tmp_path):
    model.script["*"] = careful
    moot.ingest(EXAMPLE / "consensus", name, settings=settings)
    options = {"protocol": "council", "red_lines": EXAMPLE / "red-lines.txt"}
    assert ordeal(settings, QUESTION, name, ["moot"] * 2, 1, tmp_path, **options)["acknowledged"]


async def test_an_objection_can_turn_a_consensus_into_an_escalation(
    council, session, model, tmp_path
):
    old = await council("consensus")
    (file := tmp_path / "retest.md").write_text(
        "---\npublisher: Another institute\ndate: 2026-11-20\ntier: 1\n---\n\n"
        "The Varn spare motor did not deliver the rated power of 45 kW in our test."
    )
    model.script["case"] = "Contradict"
    new = await session.challenge(old.id, "A1", "Its power was too low.", document=file)
    assert (new.outcome, new.details["objection"]["upheld"]) == ("ESCALATED_TO_HITL", True)


async def test_a_council_that_is_out_of_money_votes_after_both_have_spoken(council, settings):
    priced = moot.Settings(**settings.model_dump(exclude_unset=True), prices={"prompt": 1e4})
    async with moot.connect(priced) as session:
        brief = await council("consensus", through=session, max_cost=1)
        turns = await session.transcript(brief.id)
    spoken = {(turn.role, turn.move.round) for turn in turns if turn.move.type == "claim"}
    assert {("proponent", 1), ("skeptic", 1)} <= spoken
    assert (brief.rounds, brief.ended_by) == (1, "consensus")
