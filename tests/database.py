"""The tests' Neo4j: a container where Docker answers, and moot's own otherwise."""

import secrets
from contextlib import contextmanager
from pathlib import Path

import docker
import yaml

import moot
from moot import servers
from moot_graph.managed import neo4j_server

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text("utf-8"))["services"]
# The tests keep filling and emptying a small database. Each time Neo4j would plan every query
# again, which took two thirds of the suite's time.
ONLY_IN_TESTS = {"dbms.cypher.min_replan_interval": "1h"}
neo4j_server.CONFIGURATION.update(ONLY_IN_TESTS)


@contextmanager
def neo4j(home):
    """Gives the variables that lead moot to it."""
    settings = moot.Settings(home=home)
    try:
        if _docker_answers():
            with _container() as started:
                url = started.get_connection_url()
                yield {"MOOT_NEO4J_URI": url, "MOOT_NEO4J_PASSWORD": started.password}
        else:
            servers.neo4j(settings)
            yield {}
    finally:
        moot.down(settings)


def _docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException:
        return False


def _container():
    """With the image and the fixed settings of compose.yaml."""
    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(SERVICES["neo4j"]["image"], password=secrets.token_hex())
    for name, value in SERVICES["neo4j"]["environment"].items():
        if "${" not in value:
            container.with_env(name, value)
    return container
