"""Ways in which models and their servers let a debate down."""

import socket
import time

import pytest

import moot
from dossier import DOSSIER, QUESTION
from scripted import Raw, ScriptedServer, sensible

AUDIT = {"audit.md": DOSSIER["audit.md"]}
CLAIM = '{"id":1,"claim":"The bag levy cut plastic litter by 40%."}'
UNUSABLE = {
    "an id that was not shown": (lambda r: {"id": 7, "claim": r.quote}, "id: Input should be 1"),
    "the schema itself": (
        lambda r: r.body["response_format"]["json_schema"]["schema"],
        "not the JSON",
    ),
    "a cut-off reply": (lambda r: Raw(CLAIM, "length"), "cut off"),
    "an empty reply": (lambda r: Raw(None), "empty"),
    "tags inside the reply": (lambda r: {"id": 1, "claim": f"<think>{r.quote}"}, "thinking tags"),
}


@pytest.mark.parametrize(("reply", "reason"), UNUSABLE.values(), ids=UNUSABLE)
async def test_an_unusable_reply_is_retried_with_the_reason_then_fails(argue, model, reply, reason):
    model.script["assert"] = reply
    brief = await argue(AUDIT, rounds=1)
    first, second = model.asked("assert")
    assert reason in second.prompt
    assert not first.is_retry
    assert (brief.status, brief.verdict, brief.anchors, brief.rejected) == (
        "incomplete",
        "undecided",
        [],
        [],
    )
    assert "The proponent failed" in brief.warnings[0]


async def test_a_corrected_reply_is_taken_and_the_refusal_is_logged(argue, model, session):
    model.script["assert"] = lambda r: None if r.is_retry else {"id": 7, "claim": r.quote}
    brief = await argue(AUDIT, rounds=1)
    [turn] = [turn for turn in await session.transcript(brief.id) if turn.move.type == "claim"]
    assert (brief.status, turn.call.usage.calls, len(turn.call.refused)) == ("complete", 2, 1)


async def test_thinking_is_switched_off_and_its_tags_never_reach_the_log(argue, model, session):
    model.script["assert"] = Raw(f"<think>private musing</think>\n{CLAIM}")
    model.script["support"] = lambda r: Raw(
        '<think></think>{"answer":"Yes"}' if r.is_retry else "<think>"
    )
    brief = await argue(AUDIT, rounds=1)
    assert brief.verdict == "supported"
    assert all(r.body["chat_template_kwargs"] == {"enable_thinking": False} for r in model.requests)
    log = "".join(turn.body for turn in await session.transcript(brief.id))
    assert "musing" not in log
    assert "<think>" not in log


@pytest.mark.parametrize("step", ["case", "stress", "logic"])
async def test_an_empty_reply_is_a_failure_and_never_no_objection(argue, model, step):
    model.script[step] = Raw("")
    publisher, day, text = DOSSIER["audit.md"]
    brief = await argue({"a.md": (publisher, day, f"{text} However, few were asked.")}, rounds=1)
    assert (brief.status, brief.anchors) == ("incomplete", [])
    assert brief.open[0].status == "proposed"
    assert "The skeptic failed" in brief.warnings[0]


async def test_with_one_roles_model_down_nothing_survives_it_until_it_is_back(settings, docs):
    with ScriptedServer() as skeptic:
        skeptic.script["*"] = Raw("down", status=500, headers={"retry-after-ms": "1"})
        own = settings.model_copy(update={"skeptic_model_url": skeptic.url})
        async with moot.connect(own) as session:
            brief = await session.debate(QUESTION, docs=docs)
            assert (brief.status, brief.verdict, brief.anchors) == ("incomplete", None, [])
            assert brief.warnings[0].startswith("The skeptic could not answer")

            skeptic.script.clear()
            brief = await session.resume(brief.id)
    assert (brief.status, brief.verdict, brief.warnings) == ("complete", "contested", [])


@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_server_is_waited_for_as_long_as_it_asks(argue, model, status):
    times = []

    def busy_once(request):
        times.append(time.monotonic())
        return Raw("busy", status=status, headers={"Retry-After": "1"}) if len(times) == 1 else None

    model.script["support"] = busy_once
    brief = await argue(AUDIT, rounds=1)
    assert brief.status == "complete"
    assert times[1] - times[0] >= 1  # the client's own first delay is half of this at most


async def test_a_long_rate_limit_pauses_the_debate_and_no_call_is_repeated(argue, model, session):
    model.script["bearing"] = Raw("quota", status=429, headers={"Retry-After": "3600"})
    paused = await argue(AUDIT, rounds=1)
    model.script.clear()
    assert (paused.status, (await session.resume(paused.id)).status) == ("incomplete", "complete")
    assert len(model.asked("assert")) == len(model.asked("support")) == 1


async def test_a_view_that_does_not_fit_is_not_cut_and_nothing_rests_on_it(
    settings, model, tmp_path
):
    long = (
        "The bag levy cut litter by 40%"
        + ", substantially improving neighbourhood cleanliness" * 14
        + "."
    )
    (tmp_path / "long.txt").write_text(long)
    async with moot.connect(settings.model_copy(update={"context_tokens": 512})) as session:
        brief = await session.debate(QUESTION, docs=tmp_path, rounds=1)
    assert (brief.status, brief.anchors) == ("incomplete", [])
    assert "does not fit the model's context, so it was not read" in brief.warnings[0]
    assert all(long in r.prompt for r in model.requests if "Quote 1" in r.prompt)
    assert all(len(r.prompt.encode()) / 2.5 + r.body["max_tokens"] <= 512 for r in model.requests)


async def test_a_local_model_means_no_other_host_and_no_key(argue, model, monkeypatch):
    await argue(AUDIT, rounds=1)  # so that the embedding model has been downloaded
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
    assert (await argue(AUDIT, rounds=1)).verdict == "supported"
    assert "max_completion_tokens" in model.requests[-1].body


async def test_the_likeliest_option_wins_when_the_first_token_is_none_of_them(argue, model):
    model.script["support"] = Raw(
        "The", "length", probabilities={"The": 0.6, "No": 0.3, "Yes": 0.1}
    )
    assert (await argue(AUDIT, rounds=1)).rejected[0].reason == "its quote does not support it"


async def test_a_server_with_several_models_needs_one_named(settings, model, docs):
    model.models = ["one", "two"]
    async with moot.connect(settings.model_copy(update={"model": None})) as session:
        brief = await session.debate(QUESTION, docs=docs)
    assert "serves 2 models (one, two). Set MOOT_MODEL" in brief.warnings[0]
