"""Several servers with the same model."""

import pytest

import moot
from dossier import QUESTION
from moot import servers
from scripted import Raw, ScriptedServer


@pytest.fixture
def other():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def settings(home, model, other):
    return moot.Settings(home=home, model_pool=[model.url, other.url], model_slots=4)


@pytest.mark.parametrize("form", ["{},{}", " {}, {} ", "{} {}", '["{}", "{}"]'])
def test_a_variable_lists_them_in_any_usual_way(monkeypatch, form):
    urls = ("http://a:8000/v1", "http://[::1]:8000/v1")
    monkeypatch.setenv("MOOT_MODEL_POOL", form.format(*urls))
    settings = moot.Settings.load(model_url=urls[0])
    assert (settings.pool, servers.capacity(settings)) == (urls, 24)


async def test_a_debate_keeps_to_one_server(argue, model, other):
    brief = await argue(rounds=2)
    assert sorted((len(model.requests), len(other.requests))) == [0, brief.usage.calls]


async def test_a_server_that_fails_is_passed_over(argue, model, other):
    def fails_if_first(server):
        return lambda _: Raw(status=404) if first.setdefault(0, server) is server else None

    first = {}
    for server in (model, other):
        server.script["*"] = fails_if_first(server)
    assert (await argue(rounds=2)).status == "complete"
    assert len(first[0].requests) == 1


async def test_with_every_server_out_the_debate_pauses(session, docs, model, other):
    model.script["*"] = other.script["*"] = Raw(status=404)
    assert (await session.debate(QUESTION, docs=docs)).status == "incomplete"
    assert len(model.requests) == len(other.requests) == 1


async def test_the_doctor_probes_each(settings, model, other):
    from moot.doctor import examine

    model.script["*"] = {"word": "moot"}
    found = {finding.check: finding.ok for finding in await examine(settings)}
    assert (found["model"], found["model, server 2"]) == (True, False)
