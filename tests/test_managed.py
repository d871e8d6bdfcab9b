"""The Neo4j and the model that moot runs itself."""

import hashlib
import json
import socket
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import moot
from dossier import QUESTION
from moot import servers
from moot_graph.managed import jars
from moot_graph.managed import neo4j_server as neo4j_server
from moot_orchestrator.llm.local import weights
from processes import Command

pytestmark = pytest.mark.usefixtures("managed")

TINY = weights.Release(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    ("model.safetensors",),
    "tokenizer_config.json",
    "Q8_0",
    gguf=None,
)


def listening(process):
    sockets = process.net_connections()
    return {s.laddr.ip.removeprefix("::ffff:") for s in sockets if s.status == "LISTEN"}


def taken(port):
    """A killed process's threads hold its port for a moment after it is reported dead."""
    for _ in range(300):
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", port))
        time.sleep(0.1)
    pytest.fail(f"Port {port} never came free.")


def test_two_first_commands_then_a_killed_server_on_a_taken_port_all_end_well(tmp_path, docs):
    home = tmp_path / "a home"
    cli, server = Command(tmp_path, MOOT_HOME=str(home)), neo4j_server.daemon(home)
    try:
        both = [cli.fork("ingest", docs), cli.fork("status")]
        errors = "".join(process.communicate(timeout=300)[1] for process in both)
        assert [process.returncode for process in both] == [0, 0], errors
        assert errors.count("Starting Neo4j") == 1
        assert listening(server.process()) == {"127.0.0.1"}
        assert (server.folder / "secret").stat().st_mode & 0o077 == 0

        first_port = server.port
        server.process().kill()
        with taken(first_port):
            result = cli("query", "MATCH (d:Document) RETURN count(d) AS n", "--json")
        assert json.loads(result.stdout) == [{"n": 3}]
        assert server.port != first_port
    finally:
        stopped = cli("down", "--json")
    assert json.loads(stopped.stdout) == {"stopped": ["Neo4j"]}
    assert server.process() is None


@pytest.fixture
def mirror(tmp_path):
    """A Maven repository with one jar: its address, the jar's pin and the served file."""
    served = tmp_path / "mirror/org/example/part/1.0/part-1.0.jar"
    served.parent.mkdir(parents=True)
    served.write_bytes(b"whole jar")
    pin = jars.Jar("org.example", "part", "1.0", "", 9, hashlib.sha256(b"whole jar").hexdigest())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", pin, served
        server.shutdown()


def test_a_cut_off_download_is_discarded_and_the_next_try_succeeds(mirror, tmp_path):
    url, pin, served = mirror
    served.write_bytes(b"whole")
    with pytest.raises(moot.MootError, match="does not match its SHA-256"):
        jars.fetch([pin], tmp_path / "cache", url)
    assert not list((tmp_path / "cache").rglob("*.jar"))
    served.write_bytes(b"whole jar")
    assert jars.fetch([pin], tmp_path / "cache", url)[0].read_bytes() == b"whole jar"


def test_a_download_is_announced_once_and_a_damaged_jar_is_fetched_again(mirror, tmp_path, caplog):
    url, pin, _ = mirror
    [path] = jars.fetch([pin], tmp_path / "cache", url)
    jars.fetch([pin], tmp_path / "cache", url)
    assert caplog.text.count("Downloading Neo4j") == 1
    path.write_bytes(b"damaged")
    assert jars.fetch([pin], tmp_path / "cache", url)[0].read_bytes() == b"whole jar"


def test_a_missing_jar_is_a_one_line_error(mirror, tmp_path):
    url, pin, served = mirror
    served.unlink()
    with pytest.raises(moot.MootError, match=r"Could not download part-1\.0\.jar"):
        jars.fetch([pin], tmp_path / "cache", url)


async def test_a_short_debate_on_a_real_tiny_model(home, docs):
    settings = moot.Settings(home=home)
    settings.model_file = weights.obtain(TINY, settings.cache)
    endpoint = servers.model(settings, "referee")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(f"{endpoint.url}/chat/completions", b"{}")

    async with moot.connect(settings) as session:
        # Wrong weights or a wrong tokenizer would give noise here.
        [client] = await session.engine.models.clients("referee")
        reply = await client.complete("Be brief.", "What is the capital of France?", 12)
        assert "Paris" in reply.text

        brief = await session.debate(QUESTION, docs=docs, rounds=2)
        turns = await session.transcript(brief.id)

    # A 135M model argues badly, but the log must be whole and whatever it cites verbatim.
    assert (brief.depth, turns[-1].move.type) == ("quick", "close")
    assert brief.usage.calls >= 3
    assert brief.usage.cached_tokens > 0
    assert {turn.call.model for turn in turns if turn.call} == {settings.model_file.name}
    for source in (e for finding in brief.findings for e in finding.evidence):
        assert source.quote in (docs / source.document).read_text()


def test_a_file_that_is_no_model_is_a_one_line_error(tmp_path):
    (tmp_path / "bad.gguf").write_text("not a model")
    settings = moot.Settings(home=tmp_path, model_file=tmp_path / "bad.gguf")
    with pytest.raises(moot.MootError, match="stopped while starting"):
        servers.model(settings, "referee")
