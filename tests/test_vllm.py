"""Starting vLLM, and what its grammar library makes of the schemas."""

import json
import os
import socket
from importlib.util import find_spec
from pathlib import Path

import pytest

import grammars
import moot
from dossier import QUESTION
from moot import servers
from moot_graph.storage.lease import alive
from moot_orchestrator.llm.local.server import daemon
from processes import until
from scripted import sensible

TESTS = Path(__file__).parent


@pytest.fixture
def settings(home, monkeypatch):
    monkeypatch.syspath_prepend(TESTS / "stand_in")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (TESTS / "stand_in", TESTS))))
    monkeypatch.setenv("MOOT_MODEL_ENGINE", "vLLM")
    monkeypatch.setenv("MOOT_VLLM_ARGUMENTS", "--tensor-parallel-size 2")
    yield moot.Settings(home=home, model="Qwen/Qwen2-7B-Instruct")
    daemon(home).stop()


def started(settings):
    return json.loads((daemon(settings.home).folder / "started.json").read_text())


def test_it_is_started_on_loopback_with_a_key_and_ends_with_all_its_processes(settings, docs):
    brief = moot.debate(QUESTION, docs=docs, rounds=1, settings=settings)
    assert brief.status == "complete"
    arguments, variables, engine = started(settings).values()
    assert arguments[:2] == ["serve", "Qwen/Qwen2-7B-Instruct"]
    assert {"--host=127.0.0.1", "--max-num-seqs=64", "--tensor-parallel-size"} <= set(arguments)
    endpoint = servers.model(settings, "referee")
    assert (endpoint.key, endpoint.slots) == (variables["VLLM_API_KEY"], 64)
    assert endpoint.key not in " ".join(arguments)
    assert variables["VLLM_NO_USAGE_STATS"] == "1"
    assert started(settings)["engine"] == engine, "it was started twice"
    assert daemon(settings.home).stop()
    until(lambda: not alive(f"{socket.gethostname()} {engine} engine"), 10)


def test_an_adapter_restarts_it_and_is_served_to_its_role_alone(settings, tmp_path):
    servers.model(settings, "referee")
    (tmp_path / "adapter.gguf").touch()
    tuned = settings.model_copy(update={"adapters": {"referee": tmp_path}})
    names = [servers.model(tuned, role).model for role in ("referee", "skeptic")]
    assert names == ["referee", settings.model]
    assert f"referee={tmp_path}" in started(settings)["arguments"]


@pytest.mark.skipif(find_spec("vllm"), reason="vLLM is installed")
def test_without_the_extra_it_names_the_extra(cli):
    done = cli("doctor", MOOT_MODEL_URL="", MOOT_MODEL_ENGINE="vllm")
    assert (done.returncode, '".[vllm]"' in done.stdout) == (1, True)


def in_order(reply, schema, known):
    """A grammar takes an object's fields in the schema's order."""
    schema = known[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if isinstance(reply, list):
        return [in_order(one, schema["items"], known) for one in reply]
    if isinstance(reply, dict):
        return {key: in_order(reply[key], own, known) for key, own in schema["properties"].items()}
    return reply


@pytest.mark.skipif(not grammars.INSTALLED, reason="needs xgrammar")
async def test_its_grammars_take_sound_replies_and_no_invented_field(home, model, docs):
    from xgrammar.testing import _is_grammar_accept_string as accepts

    async with moot.connect(moot.Settings(home=home, model_url=model.url)) as session:
        await session.debate(QUESTION, docs=docs, priors=False)
    for step in ("frame", "read", "argue", "rule", "write"):
        request = model.asked(step)[0]
        grammar, reply = grammars.grammar(json.dumps(request.schema)), sensible(request)
        ordered = in_order(reply, request.schema, request.schema.get("$defs", {}))
        assert accepts(grammar, json.dumps(ordered)), step
        assert not accepts(grammar, json.dumps(ordered | {"id": 99})), step
