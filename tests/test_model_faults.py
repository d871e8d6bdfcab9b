"""Ways in which models and their servers let a debate down."""

import json
import socket
import time
from types import SimpleNamespace

import pytest

import moot
import scripted_thorough as says
from dossier import DOSSIER, QUESTION
from moot_orchestrator.llm import replies
from scripted import Raw, ScriptedServer, sensible

AUDIT = {"audit.md": DOSSIER["audit.md"]}
MADE = {"claim": "Litter was cut.", "why_it_matters": "it works", "holds_if": []}
CLAIM = json.dumps({"claims": [MADE | {"findings": ["F1.1"]}]})
UNSHOWN = {"claims": [MADE | {"findings": ["F7"]}]}
UNUSABLE = {
    "an id that was not shown": (UNSHOWN, "there is no finding F7"),
    "the schema itself": (lambda r: r.schema, "not the JSON"),
    "a cut-off reply": (Raw(CLAIM, "length"), "cut off"),
    "an empty reply": (Raw(None), "empty"),
    "tags inside the reply": (Raw(CLAIM.replace("Litter", "<think>")), "thinking tags"),
}


@pytest.mark.parametrize(("reply", "reason"), UNUSABLE.values(), ids=UNUSABLE)
async def test_an_unusable_reply_is_retried_with_the_reason_then_fails(argue, model, reply, reason):
    model.script["argue"] = reply
    brief = await argue(AUDIT)
    first, second = model.asked("argue")
    assert reason in second.prompt
    assert not first.is_retry
    assert (brief.status, brief.verdict, brief.anchors, brief.rejected) == (
        "incomplete",
        "undecided",
        [],
        [],
    )
    assert "The proponent failed" in brief.warnings[-1]


async def test_a_corrected_reply_is_taken_and_the_refusal_is_logged(argue, model, session):
    model.script["argue"] = lambda r: None if r.is_retry else UNSHOWN
    brief = await argue(AUDIT)
    [turn] = [turn for turn in await session.transcript(brief.id) if turn.role == "proponent"]
    assert (brief.status, turn.call.usage.calls, len(turn.call.refused)) == ("complete", 2, 1)


async def test_thinking_is_switched_off_and_its_tags_never_reach_the_log(argue, model, session):
    model.script["argue"] = Raw(f"<think>private musing</think>\n{CLAIM}")
    model.script["rule"] = lambda r: None if r.is_retry else Raw("<think>")
    brief = await argue(AUDIT)
    assert brief.verdict == "supported"
    assert all(r.body["chat_template_kwargs"] == {"enable_thinking": False} for r in model.requests)
    log = "".join(turn.body for turn in await session.transcript(brief.id))
    assert "musing" not in log
    assert "<think>" not in log


@pytest.mark.parametrize(("step", "role"), [("examine", "skeptic"), ("rule", "referee")])
async def test_an_empty_reply_is_a_failure_and_never_no_objection(argue, model, step, role):
    model.script[step] = Raw("")
    brief = await argue(AUDIT)
    assert (brief.status, brief.verdict, brief.anchors) == ("incomplete", "undecided", [])
    assert brief.open[0].status == "proposed"
    assert f"The {role} failed" in brief.warnings[-1]


async def test_a_reading_that_is_cut_off_is_done_again_in_halves(argue, model):
    model.script["read"] = lambda r: Raw("{", "length") if len(says.sentences(r)) > 2 else None
    brief = await argue()
    assert (brief.status, len(brief.findings), brief.coverage.documents_read) == ("complete", 3, 3)


async def test_with_one_roles_model_down_nothing_survives_it_until_it_is_back(settings, docs):
    with ScriptedServer() as skeptic:
        skeptic.script["*"] = Raw("down", status=500, headers={"retry-after-ms": "1"})
        own = settings.model_copy(update={"skeptic_model_url": skeptic.url})
        async with moot.connect(own) as session:
            brief = await session.debate(QUESTION, docs=docs)
            assert (brief.status, brief.verdict, brief.anchors) == ("incomplete", None, [])
            assert brief.warnings[-1].startswith("The skeptic could not answer")

            skeptic.script.clear()
            brief = await session.resume(brief.id)
    assert (brief.status, brief.verdict, brief.warnings) == ("complete", "contested", [])


@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_server_is_waited_for_as_long_as_it_asks(argue, model, status):
    times = []

    def busy_once(request):
        times.append(time.monotonic())
        return Raw("busy", status=status, headers={"Retry-After": "1"}) if len(times) == 1 else None

    model.script["rule"] = busy_once
    brief = await argue(AUDIT)
    assert brief.status == "complete"
    assert times[1] - times[0] >= 1  # the client's own first delay is half of this at most


async def test_a_long_rate_limit_pauses_the_debate_and_no_call_is_repeated(argue, model, session):
    model.script["rule"] = Raw("quota", status=429, headers={"Retry-After": "3600"})
    paused = await argue(AUDIT)
    model.script.clear()
    assert (paused.status, (await session.resume(paused.id)).status) == ("incomplete", "complete")
    assert len(model.asked("argue")) == len(model.asked("examine")) == 1


async def test_what_does_not_fit_one_call_is_read_in_another(argue, model):
    model.context = 12_000
    weeks = "\n\n".join(f"In week {n} the wardens walked the same beach." * 8 for n in range(90))
    publisher, day, text = DOSSIER["audit.md"]
    brief = await argue({"a.md": (publisher, day, f"{weeks}\n\n{text}")}, depth="thorough")
    assert (brief.verdict, brief.coverage.in_full) == ("supported", True)
    assert len(model.asked("read")) > 1
    assert all(
        len(r.prompt.encode()) / 2.5 + r.body["max_tokens"] <= 12_000 for r in model.requests
    )


async def test_a_local_model_means_no_other_host_and_no_key(argue, model, monkeypatch):
    await argue(AUDIT)  # so that the embedding model has been downloaded
    hosts, connect = set(), socket.socket.connect

    def only_loopback(self, address):
        hosts.add(address[0])
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_loopback)
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    assert (await argue()).status == "complete"
    assert hosts == {"127.0.0.1"}
    assert "for-another-service" not in str([request.headers for request in model.requests])


async def test_a_field_that_the_server_refuses_is_left_out(argue, model):
    def strict(request):
        for name in ("chat_template_kwargs", "logprobs", "max_tokens"):
            if name in request.body:
                return Raw(f"Unsupported parameter: '{name}'", status=400)
        return sensible(request)

    model.script["*"] = strict
    assert (await argue(AUDIT)).verdict == "supported"
    assert "max_completion_tokens" in model.requests[-1].body


def test_the_likeliest_option_wins_when_the_first_token_is_none_of_them():
    reply = SimpleNamespace(first_token={"The": 0.6, "No": 0.3, "Yes": 0.1})
    assert replies.choice(["Yes", "No"], "The", reply).word == "No"


async def test_a_server_with_several_models_needs_one_named(settings, model, docs):
    model.models = ["one", "two"]
    async with moot.connect(settings.model_copy(update={"model": None})) as session:
        brief = await session.debate(QUESTION, docs=docs)
    assert "serves 2 models (one, two). Set MOOT_MODEL" in brief.warnings[0]
