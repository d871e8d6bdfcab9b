"""compose.yaml, as far as it can be checked without an engine."""

import json
import os
import shutil
import subprocess

import pytest

from database import ONLY_IN_TESTS, ROOT, SERVICES
from moot_graph.managed import jars
from moot_graph.managed.neo4j_server import CONFIGURATION
from moot_orchestrator.llm.local.vllm_server import FLAGS


def test_its_servers_are_set_up_as_moots_own():
    [version] = {jar.version for jar in jars.pinned() if jar.artifact == "neo4j-kernel"}
    assert SERVICES["neo4j"]["image"] == f"neo4j:{version}-community"
    for key, value in CONFIGURATION.items():
        if not key.startswith(("server.", "db.tx_log.", "dbms.security.auth", *ONLY_IN_TESTS)):
            name = "NEO4J_" + key.replace("_", "__").replace(".", "_")
            assert SERVICES["neo4j"]["environment"][name] == value
    assert set(FLAGS) <= set(SERVICES["vllm"]["command"])


@pytest.fixture
def config(tmp_path):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    shutil.copy(ROOT / "compose.yaml", tmp_path)

    def run(password, *uncommented):
        text = (ROOT / ".env.example").read_text().replace("PASSWORD=", f"PASSWORD={password}")
        for start in uncommented:
            text = text.replace(f"# {start}", start)
        (tmp_path / ".env").write_text(text)
        command, bare = ["docker-compose", "config", "--format=json"], {"PATH": os.environ["PATH"]}
        return subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)

    return run


def test_there_is_no_default_password(config):
    done = config("")
    assert (done.returncode, "NEO4J_PASSWORD" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("lines", "more", "setting"),
    [
        ((), set(), "MOOT_NEO4J_URI"),
        (("COMPOSE_PROFILES=gpu", "MOOT_MODEL"), {"vllm"}, "MOOT_MODEL_URL"),
        (("COMPOSE_PROFILES=scale", "MOOT_TEMP"), {"temporal", "worker"}, "MOOT_TEMPORAL_ADDRESS"),
    ],
)
def test_each_profile_is_valid_and_opens_ports_on_loopback_alone(config, lines, more, setting):
    services = json.loads(config("0123456789abcdef", *lines).stdout)["services"]
    assert services.keys() == {"neo4j", "moot"} | more
    host = services["moot"]["environment"][setting].split("//")[-1].split(":")[0]
    assert host in services
    assert {p["host_ip"] for s in services.values() for p in s.get("ports", ())} == {"127.0.0.1"}
