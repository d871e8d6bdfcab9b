"""Workers on Temporal, with scripted debates: kills, and throughput. Needs `temporal`.

python benchmarks/cluster.py kills [--debates 100]
python benchmarks/cluster.py throughput [--debates 24] [--latency 1.5]
"""

import argparse
import tempfile
from pathlib import Path
from time import monotonic, sleep

import psutil
from scripted_home import COLLECTION, scripted_home  # first: it puts the tests on the path

import moot
from moot.blocking import run
from moot_graph.managed.neo4j_server import daemon
from processes import until
from scripted import ScriptedServer
from serving import served
from workers import TemporalServer, ordeal, workers

SLOTS = 4  # for each worker


def throughput(settings: moot.Settings, count: int, debates: int, folder: Path) -> float:
    """Debates a minute, once every worker has loaded its models."""

    def argue(number: int) -> float:
        began = monotonic()
        ids = [api.start(COLLECTION).json()["id"] for _ in range(number)]
        until(lambda: sleep(0.4) or "moot_queue_length 0.0" in api.get("/metrics").text, 1800)
        seconds = monotonic() - began
        assert {api.ended(debate) for debate in ids} == {"complete"}
        return seconds

    own = settings.model_copy(update={"temporal_queue": f"of {count}"})
    with served(own) as api, workers(own, count, folder, model_slots=SLOTS):
        argue(count * SLOTS)
        return 60 * debates / argue(debates)


def spent(*processes: psutil.Process) -> list[float]:
    return [sum(process.cpu_times()[:2]) for process in processes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("kills", "throughput"))
    parser.add_argument("--debates", type=int)
    parser.add_argument("--latency", type=float, default=1.5, help="seconds for each call")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as name,
        scripted_home() as home,
        TemporalServer(folder := Path(name)) as temporal,
        ScriptedServer() as slow,
    ):
        settings = home.model_copy(update={"temporal_address": temporal.address})
        if options.what == "kills":
            began = monotonic()
            stored = ordeal(settings, temporal, COLLECTION, options.debates or 100, folder)
            print(f"All finished in {monotonic() - began:.0f} s. Turns at each kill: {stored}")
            return
        slow.script["*"] = lambda _: sleep(options.latency)
        settings, rates = moot.Settings(**dict(settings) | {"model_url": slow.url}), {}
        servers = daemon(settings.home).process(), psutil.Process(temporal.process.pid)
        for count in (1, 3):
            before, done = spent(*servers), len(run(lambda s: s.status(), settings))
            rates[count] = throughput(settings, count, options.debates or 24, folder)
            done = len(run(lambda s: s.status(), settings)) - done
            neo4j, own = ((b - a) / done for a, b in zip(before, spent(*servers), strict=True))
            print(f"{count} workers: {rates[count]:.1f} debates a minute.", end=" ")
            print(f"CPU seconds a debate: Neo4j {neo4j:.2f}, Temporal {own:.2f}")
        print(f"{rates[3] / rates[1]:.2f} times")


if __name__ == "__main__":
    main()
