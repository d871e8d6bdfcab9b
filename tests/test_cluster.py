"""Workers on a real Temporal server. `benchmarks/cluster.py` does the kills with 100 debates."""

import asyncio
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest

from moot.queue import marks

pytest.importorskip("temporalio")
if not shutil.which("temporal"):
    pytest.skip("needs Temporal's command", allow_module_level=True)

from temporalio.client import WorkflowExecutionStatus

import moot
from dossier import AS_OF
from moot import blocking
from moot.cluster import workflow
from moot.cluster.worker import working
from moot.queue.driver import Driver
from processes import free_port, until
from scripted import Raw
from serving import held, served
from test_council import EXAMPLE, QUESTION, careful
from workers import TemporalServer, ordeal, workers


@pytest.fixture(scope="module")
def temporal(tmp_path_factory):
    with TemporalServer(tmp_path_factory.mktemp("temporal")) as server:
        yield server


@pytest.fixture
def settings(settings, temporal, name, docs):
    moot.ingest(docs, name, settings=settings)
    shutil.rmtree(docs)  # a worker has no files of the user's
    blocking.run(_empty_queue, settings)
    own = {"temporal_address": temporal.address, "temporal_queue": name}
    return settings.model_copy(update=own)


async def _empty_queue(session):
    """Or a sweep would hand this test's workers what another test left."""
    for place in await session.queue.waiting(1000):
        await session.queue.remove(place.debate)


@contextmanager
def worker(settings):
    """In a thread, which starts sooner than a process."""
    ended = threading.Event()

    async def work(session):
        async with working(session, Driver(session)):
            await asyncio.to_thread(ended.wait)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(blocking.run, work, settings)
        try:
            yield
        finally:
            ended.set()
            running.result()


def status(api, debate):
    return api.get(f"/debates/{debate}").json()["status"]


def result(temporal, debate):
    return temporal.workflow(debate, lambda handle: handle.result())


def test_a_worker_drives_what_one_server_takes_and_another_streams(
    api, settings, model, name, temporal
):
    with served(settings) as replica:
        with ThreadPoolExecutor() as pool:
            once = {"headers": {"Idempotency-Key": name}, "rounds": 2}
            [debate] = set(pool.map(lambda a: a.start(name, **once).json()["id"], (api, replica)))
        assert (status(replica, debate), model.requests) == ("queued", [])
        with worker(settings):
            *turns, (_, _, end) = replica.events(debate)
            assert result(temporal, debate) == end["status"] == "complete"
    assert [int(seq) for _, seq, _ in turns] == list(range(end["turns"]))


def test_cancelling_the_workflow_pauses_the_debate(api, settings, model, name, temporal):
    with worker(settings):
        with held(model, "argue") as asked:
            debate = api.start(name, rounds=2).json()["id"]
            assert asked.wait(60)
            temporal.workflow(debate, lambda handle: handle.cancel())
            until(lambda: status(api, debate) == "stopped", 30)
        cancelled = WorkflowExecutionStatus.CANCELED
        until(lambda: temporal.workflow(debate, lambda h: h.describe()).status == cancelled, 30)
        api.post(f"/debates/{debate}/resume").raise_for_status()
        assert api.ended(debate) == "complete"


def test_a_debate_that_was_stopped_in_the_queue_is_left_alone(api, settings, model, name, temporal):
    debate = api.start(name).json()["id"]
    api.post(f"/debates/{debate}/stop").raise_for_status()
    with worker(settings):
        assert (result(temporal, debate), model.requests) == ("stopped", [])


def test_the_workflow_waits_for_a_ruling(api, settings, model, name, temporal):
    moot.ingest(EXAMPLE / "escalated", f"{name}c", settings=settings)
    model.script["*"] = careful
    with worker(settings):
        debate = api.start(f"{name}c", QUESTION, protocol="council", as_of="2026-12-01").json()[
            "id"
        ]
        assert api.ended(debate) == "suspended"
        history = temporal.workflow
        until(lambda: "TIMER_STARTED" in history(debate, lambda h: h.fetch_history()).to_json(), 30)
        ruling = {"approve": False, "by": "Duty engineer", "reason": "Wait for the retest."}
        api.post(f"/debates/{debate}/ruling", json=ruling).raise_for_status()
        assert result(temporal, debate) == "complete"


@pytest.mark.parametrize(("failures", "end"), [(2, "complete"), (3, "incomplete")])
def test_an_outage_is_waited_out_a_few_times(
    api, settings, model, name, monkeypatch, failures, end
):
    monkeypatch.setattr(workflow, "OUTAGE_WAITS", (0.1, 0.1))
    model.script["*"] = lambda _: Raw(status=404) if len(model.requests) <= failures else None
    with worker(settings):
        assert api.ended(api.start(name, rounds=1).json()["id"]) == end


def test_what_temporal_never_heard_of_is_swept_up(settings, name, monkeypatch):
    monkeypatch.setattr(marks, "SWEEP_SECONDS", 0.5)
    astray = settings.model_copy(update={"temporal_address": f"127.0.0.1:{free_port()}"})
    with served(astray) as api, worker(settings):
        assert api.ended(api.start(name, rounds=1).json()["id"]) == "complete"


def test_a_file_of_checks_goes_to_the_workers(cli, settings, name, tmp_path):
    claims = ["The bag levy cut litter.", "The bag levy raised costs.", "The bag levy cut litter."]
    (tmp_path / "claims.txt").write_text("\n".join(claims))
    own = {"MOOT_TEMPORAL_ADDRESS": settings.temporal_address, "MOOT_TEMPORAL_QUEUE": name}
    assert "moot worker" in cli("doctor", **own).stdout
    port, given = free_port(), ("--collection", name, "--as-of", AS_OF, "--json")
    with workers(settings, 1, tmp_path, "--port", port) as [process]:
        done = cli("check", "--file", "claims.txt", *given, **own)
        metrics = httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        assert json.loads(cli("doctor", "--json", **own).stdout)[-1]["ok"]
        process.terminate()
        process.join(30)
        assert process.exitcode == 0
    first, second, third = briefs = [json.loads(line) for line in done.stdout.splitlines()]
    assert [brief["question"] for brief in briefs] == claims
    assert (first["verdict"], first["id"]) == ("supported", third["id"])
    calls = first["usage"]["calls"] + second["usage"]["calls"]
    assert f"moot_model_calls_total {calls}.0" in metrics


@pytest.mark.parametrize(
    ("variables", "code", "cause"),
    [
        ({"ADDRESS": ""}, 2, "Set MOOT_TEMPORAL_ADDRESS"),
        ({"ADDRESS": "http://localhost:7233"}, 2, "a host and a port"),
        ({"ADDRESS": f"127.0.0.1:{free_port()}"}, 1, "is unreachable"),
        ({"NAMESPACE": "other"}, 1, "other is not found"),
    ],
    ids=["none", "url", "closed", "namespace"],
)
def test_a_worker_that_cannot_start_says_why(cli, temporal, variables, code, cause):
    given = {"ADDRESS": temporal.address} | variables
    done = cli("worker", **{f"MOOT_TEMPORAL_{key}": value for key, value in given.items()})
    assert (done.returncode, done.stdout) == (code, "")
    [line] = done.stderr.splitlines()
    assert cause in line


def test_all_finish_after_a_worker_temporal_and_neo4j_are_killed(
    managed, settings, temporal, name, tmp_path
):
    stored = ordeal(settings, temporal, name, 12, tmp_path, rounds=2)
    assert stored["worker"] < stored["temporal"] < stored["neo4j"] < stored["end"]
