"""The council, on its example's three variants."""

import base64
import hmac
import json
import re
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from pathlib import Path

import pytest

import moot
from dossier import write_documents
from kills import ordeal
from moot_graph.errors import Conflict
from scripted import Raw
from scripted_protocols import RISKS, complying, ratings
from scripted_thorough import found, lines, objecting, ruling, sentences

EXAMPLE = Path(__file__).parents[1] / "examples" / "spare-motor"
QUESTION = "Should we install the Varn spare motor on the mixer?"
BAD = re.compile("overheat(s|ed)|no ATEX")
RULES = {"R1": "ATEX", "R2": "45 kW"}
BOTH = pytest.mark.parametrize("depth", ["thorough", "quick"])
SECRET = "a secret of some length"


def statement(request):
    return re.findall("^Statement: (.*)", request.prompt, re.MULTILINE)[-1]


def clash(*texts):
    return all("overheat" in t for t in texts) and sum(bool(BAD.search(t)) for t in texts) == 1


def red_lines(request):
    return [
        {"red_line": line, "plan": int(plan), "sentences": [n], "kind": "provision"}
        | {"reason": "The datasheet says so.", "shows": "breach" if BAD.search(text) else "kept"}
        for plan in lines(request, r"^Plan (\d):")
        for n, text in sentences(request).items()
        for line in lines(request, r"^Red line (\w+):")
        if RULES[line] in text
    ]


def careful(request):
    match request.name:
        case "thorough/read":
            option = next(iter(lines(request, r"^Option (X\d):")), None)
            shown = ((n, t, bool(BAD.search(t))) for n, t in sentences(request).items())
            given = {"option": option} | ({"ranking": []} if option else {})
            return {"findings": [found(n, t, *["against"] * b, **given) for n, t, b in shown]}
        case "thorough/rule":
            return ruling(against=BAD)(request)
        case "council/red_lines":
            return {"evidence": red_lines(request)}
        case "council/contradictions":
            pairs = combinations(lines(request, r"^Finding (\S+) .*\n> (.*)"), 2)
            named = ((a, b) for (a, one), (b, other) in pairs if clash(one, other))
            return {"contradictions": [{"one": a, "other": b, "reason": "Heat."} for a, b in named]}
        case "quick/proposal":
            return {"thing": "the motor", "claim": "The motor serves the mixer.", "if_so": "yes"}
        case "council/audit":
            about = [word for word in RULES.values() if request.prompt.count(word) > 1]
            return "Unknown" if not about else "Broken" if BAD.search(request.quote) else "Kept"
        case "council/confirm":
            return "No" if BAD.search(request.quote) else "Yes"
        case "hearing/check":
            said, bad = statement(request), BAD.search(request.quote)
            if said == "The motor serves the mixer.":
                return "False" if bad else "True"
            return "False" if clash(said, request.quote) else "Unknown"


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


@BOTH
async def test_a_higher_authority_settles_a_dispute_and_openings_are_blind(
    council, session, model, depth
):
    brief = await council("consensus", depth=depth)

    assert (brief.outcome, brief.status, brief.depth) == ("CONSENSUS_REACHED", "complete", depth)
    assert brief.actions
    assert brief.coverage.sentences_dropped == 0
    [fallen] = brief.rejected
    assert fallen.evidence[0].document == "shift-note.md"
    assert fallen.reason == "a source of higher authority contradicts it"
    [plan] = brief.details["plans"]
    assert (plan["compliance"], plan["borda"]) == ({"R1": "kept", "R2": "kept"}, 1.6)
    assert (await session.verify(brief.id)).problems == []
    for request in model.asked("argue"):
        assert ("overheats" in request.prompt) != ("did not overheat" in request.prompt)
    if depth == "quick":
        assert brief.recommendation == "Adopt the plan: Install the Varn spare motor on the mixer."
    else:
        assert "A council has decided for “Install" in model.asked("write")[0].prompt


@BOTH
async def test_a_veto_names_its_red_line_and_is_final(council, session, model, depth):
    brief = await council("veto", depth=depth)
    assert (brief.outcome, brief.verdict) == ("VETOED_BY_AUDIT", "refuted")
    assert any("no ATEX certificate" in anchor.evidence[0].quote for anchor in brief.anchors)
    assert len({anchor.evidence[0].quote for anchor in brief.anchors}) == len(brief.anchors)
    assert brief.answer.startswith("Vetoed.")
    assert "crosses red line R1" in await session.markdown(brief.id)
    assert not model.asked("vote") + model.asked("ballot")
    with pytest.raises(Conflict):
        await session.rule(brief.id, approve=True, by="The manager", reason="We need it.")


async def test_a_ticket_on_another_matter_vetoes_nothing_that_the_datasheet_keeps(council, model):
    model.script["audit"] = lambda request: "Broken" if "overheat" in request.quote else "Kept"
    [plan] = (await council("escalated", rounds=1, depth="quick")).details["plans"]
    assert plan["compliance"] == {"R1": "kept", "R2": "kept"}


async def test_the_referee_cannot_let_a_lower_authority_fell_a_higher(council, model):
    model.script["examine"] = objecting("200-hour", "contradiction", "Who is right?", "overheats")
    model.script["rule"] = ruling("upheld", against=BAD)
    brief = await council("consensus")
    assert [claim.evidence[0].document for claim in brief.rejected] == ["shift-note.md"]
    assert "a source of no higher authority disagrees" in brief.model_dump_json()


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
    ("variant", "script", "obstacle"),
    [
        ("consensus", {"red_lines": Raw("")}, "The auditor failed to answer"),
        ("consensus", {"ratings": ratings(safety_risk=8)}, "is rated 8 of 10"),
        ("consensus", {"red_lines": {"evidence": []}}, "No document shows that the plan keeps"),
        (
            "veto",
            {"compliance": complying("cannot tell")},
            "in doubt whether the plan keeps red line R1 (“",
        ),
    ],
)
async def test_what_blocks_consensus(council, model, variant, script, obstacle):
    model.script |= script
    brief = await council(variant, rounds=1)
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
    model.script["confirm"] = lambda request: confirm if "Inspectors" in request.quote else "Yes"
    brief = await council("", docs=folder, red_lines=rule, rounds=1, depth="quick")
    assert [request.quote for request in model.asked("audit")][2:] == [last]
    assert brief.details["plans"][0]["compliance"] == {"R1": expected}
    assert (brief.outcome == "CONSENSUS_REACHED") == (expected == "kept")


async def test_rival_plans_are_ranked_and_a_miscitation_costs_its_author(council, session, model):
    def argue(request):
        made = {"claim": "The motor saves 987 tonnes.", "why_it_matters": "", "holds_if": []}
        keys = lines(request, r"^Finding ([\w.]+),")
        return {"claims": [made | {"findings": keys}]} if "case for" in request.prompt else None

    def ballot(request):
        ranking = [1, 2, 0] if "the Skeptic" not in request.prompt else [2, 1, 0]
        return {"reason": "It saves 987 tonnes.", "ranking": ranking}

    proposed = {"plans": ["Rent the Varn spare motor"]}
    model.script |= {"argue": argue, "ballot": ballot, "propose": proposed}
    brief = await council("consensus", plans=["Buy the Varn spare motor"], propose=1, rounds=1)

    [own] = [one for one in brief.details["statements"] if one["author"] == "proponent"]
    assert own["confidence"] == RISKS["confidence"] / 10 * 0.6
    assert brief.details["weights"] == {"proponent": 0.8, "skeptic": 1, "auditor": 1}
    say = 0.48 * 0.8
    scores = [plan["borda"] for plan in brief.details["plans"]]
    assert scores == [round(2 * say + 0.8 + 1.6, 3), round(say + 1.6 + 0.8, 3)]
    assert (brief.choice, len(brief.options)) == ("Buy the Varn spare motor", 2)
    assert "987" not in brief.model_dump_json()
    text = await session.markdown(brief.id)
    assert "**Approved: “Buy the Varn spare motor”.** The council reached consensus" in text
    assert "Kept for every plan" in text
    assert "| Are the red lines kept?" not in text
    assert text.index("## Red lines") < text.index("## Why") < text.index("## Plans")


async def test_an_escalation_among_plans_says_how_to_approve_one(council, session, model):
    model.script["red_lines"] = {"evidence": []}
    model.script["ballot"] = {"reason": "It is cheaper.", "ranking": [2, 1, 0]}
    plans = ["Buy the Varn spare motor", "Rent the Varn spare motor"]
    brief = await council("consensus", plans=plans, rounds=1)
    text = await session.markdown(brief.id)
    assert "**A person must decide.**" in text
    assert "No document shows that “Rent the Varn spare motor” keeps red lines R1 (“" in text
    assert "- Rent the Varn spare motor (first in the vote)" in text
    assert "--approve --plan N" in brief.warnings[-1]
    assert "2 is “Rent the Varn spare motor”" in brief.warnings[-1]
    ruled = await session.rule(brief.id, approve=True, plan=1, by="The manager", reason="We must.")
    assert ruled.answer.startswith("Approved: “Buy the Varn spare motor”.")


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
    model.script["objection"] = objecting("", "contradiction", "Is it so?", "did not deliver")
    model.script["rule"] = ruling("upheld", against=BAD)
    new = await session.challenge(old.id, old.id, "Its power was too low.", document=file)
    assert (new.outcome, new.details["objection"]["upheld"]) == ("ESCALATED_TO_HITL", True)


async def test_a_council_that_runs_out_of_money_approves_nothing(council, settings):
    priced = moot.Settings(**settings.model_dump(exclude_unset=True), prices={"prompt": 1e3})
    async with moot.connect(priced) as session:
        brief = await council("consensus", through=session, max_cost=1.3)
    assert (brief.outcome, brief.ended_by) == ("ESCALATED_TO_HITL", "the cost budget")
    assert brief.details["at_issue"] == ["The hearing did not reach its vote"]
