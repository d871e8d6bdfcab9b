"""The command, run as a user runs it."""

import json
import signal
import socket
import threading

import pytest

from dossier import QUESTION, write_documents
from moot import servers
from moot.doctor import examine


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # ours, and not listening
        yield held.getsockname()[1]


def held_at(model, step):
    """Keeps the reply to the first request for `step` back until released."""
    reached, release = threading.Event(), threading.Event()
    model.script[step] = lambda _: reached.set() or (release.wait(120) and None)
    return reached, release


def newest(cli):
    return json.loads(cli("status", "--json").stdout)[0]


def assert_one_line(result, status, words):
    assert (result.returncode, result.stdout) == (status, "")
    [line] = result.stderr.splitlines()
    assert words in line


def test_a_debate_shows_the_argument_and_prints_a_brief_that_can_be_looked_up(cli, docs):
    result = cli("debate", QUESTION, "--docs", docs)
    assert result.returncode == 0
    headings = [line for line in result.stdout.splitlines() if line.startswith("#")]
    assert headings[:3] == [f"# {QUESTION}", "## What to do", "## Why"]
    assert "Proponent claims C1" in result.stderr
    assert " left" in result.stderr

    debate = newest(cli)
    assert (debate["question"], debate["status"]) == (QUESTION, "complete")
    assert cli("synthesize", debate["id"][:8]).stdout == result.stdout
    assert len(cli("transcript", debate["id"]).stdout.splitlines()) == debate["turns"]
    found = cli("query", "--saved", "evidence_search", "--param", "text=parks", "--json")
    assert "parks" in json.loads(found.stdout)[0]["quote"]


def test_non_ascii_text_is_the_same_under_a_c_locale(cli, tmp_path):
    text = "The bag levy cut litter in Größenwörth by 40% – 塑料."
    folder = write_documents(tmp_path / "Akten ü", {"größe.md": ("Büro", "2026", text)})
    c_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    asked = (f"{QUESTION} Größe", "--docs", folder, "--collection", "Büro", "--json")
    brief = json.loads(cli.start("debate", *asked, **c_locale).communicate(timeout=300)[0])
    assert "Büro" in cli("collections").stdout
    [source] = brief["anchors"][0]["evidence"]
    assert (source["quote"], source["document"], source["speaker"]) == (text, "größe.md", "Büro")
    assert brief["question"].endswith("Größe")


def test_bad_input_gets_one_line_and_starts_nothing(cli, docs, tmp_path):
    (tmp_path / "empty").mkdir()
    unused = tmp_path / "unused home"
    for arguments, words in {
        (QUESTION, "--docs", "empty"): "holds no documents",
        (QUESTION, "--docs", "missing"): "does not exist",
        ("  ", "--docs", docs): "The question is empty",
        (QUESTION, "--docs", docs, "--rounds", "0"): "rounds",
        (QUESTION, "--docs", docs, "--as-of", "01/02/2024"): "could be 2024-01-02 or 2024-02-01",
    }.items():
        assert_one_line(cli("debate", *arguments, MOOT_HOME=str(unused)), 2, words)
    assert not unused.exists()


def test_an_unreachable_server_gets_one_line(cli, docs, closed_port):
    no_model = {"MOOT_MODEL_URL": f"http://127.0.0.1:{closed_port}/v1"}
    assert_one_line(cli("debate", QUESTION, "--docs", docs, **no_model), 1, "is unreachable. Start")
    no_graph = {"MOOT_NEO4J_URI": f"bolt://127.0.0.1:{closed_port}"}
    assert_one_line(cli("status", **no_graph), 1, "is unreachable. Start")


def test_the_users_own_neo4j_is_used_and_a_wrong_password_is_named(cli, settings, tmp_path):
    address = servers.neo4j(settings)
    own = {"MOOT_HOME": str(tmp_path / "other"), "MOOT_NEO4J_URI": address.uri}
    assert_one_line(cli("status", **own, MOOT_NEO4J_PASSWORD="wrong"), 1, "refused the login")
    result = cli("query", "RETURN 1 AS n", "--json", **own, MOOT_NEO4J_PASSWORD=address.password)
    assert json.loads(result.stdout) == [{"n": 1}]
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_debate_resumes_without_repeating_a_finished_call(cli, docs, model, how):
    reached, release = held_at(model, "write")
    process = cli.fork("debate", QUESTION, "--docs", docs)
    assert reached.wait(120)
    process.send_signal(how)
    _, errors = process.communicate(timeout=60)
    release.set()
    unanswered = model.requests.pop()

    debate = newest(cli)
    assert debate["status"] == "stopped"
    assert "Traceback" not in errors
    assert (f"moot resume {debate['id']}" in errors) == (how == signal.SIGINT)
    brief = json.loads(cli("resume", debate["id"], "--json").stdout)
    prompts = [request.prompt for request in model.requests]
    assert (brief["status"], brief["verdict"]) == ("complete", "contested")
    assert unanswered.prompt in prompts
    assert brief["usage"]["calls"] == len(prompts)
    assert len(prompts) == len(set(prompts))


async def test_stop_pauses_a_debate_and_synthesize_closes_it_as_it_stands(
    cli, docs, model, session
):
    reached, release = held_at(model, "argue")
    running = cli.fork("debate", QUESTION, "--docs", docs, "--json")
    assert reached.wait(120)
    debate = newest(cli)["id"]
    stopping = cli.fork("stop", debate, "--json")
    while not await session.engine.store.read("log/requests", debate=debate):
        assert stopping.returncode is None
    release.set()

    assert json.loads(stopping.communicate(timeout=60)[0])[0]["status"] == "stopped"
    assert json.loads(running.communicate(timeout=60)[0])["status"] == "stopped"
    assert running.returncode == 1
    brief = json.loads(cli("synthesize", debate, "--json").stdout)
    assert (brief["status"], brief["verdict"], brief["anchors"]) == ("complete", "undecided", [])
    assert brief["notices"] == ["Neither side was heard to the end."]
    assert brief["ended_by"] == "a request for the brief"


def test_doctor_fails_a_server_that_does_not_enforce_schemas(cli, model):
    model.script["*"] = {"word": "anything"}
    result = cli("doctor", "--json")
    checks = {row["check"]: row["ok"] for row in json.loads(result.stdout)}
    assert (result.returncode, checks) == (1, {"machine": True, "neo4j": True, "model": False})


async def test_doctor_says_what_follows_from_a_servers_answers(settings, model):
    model.script["*"], model.context = {"word": "moot"}, None
    said = (await examine(settings))[-1].detail
    assert all(words in said for words in ("no log-prob", "no cached prefix", "4,096 tokens are"))
    model.cached_tokens, model.context = 64, 8192
    assert "caches prefixes; takes 8,192 tokens" in (await examine(settings))[-1].detail
    model.context = 2048
    too_large = settings.model_copy(update={"context_tokens": 4096})
    assert "Set MOOT_CONTEXT_TOKENS" in (await examine(too_large))[-1].detail
