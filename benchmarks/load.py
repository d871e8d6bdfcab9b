"""`moot serve` with many scripted debates at once, each followed over its own event stream.

python benchmarks/load.py [--debates 100]
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import httpx2
import numpy as np
from scripted_home import COLLECTION, QUESTION, scripted_home

import moot

IDLE_READS = 200
PAUSE_SECONDS = 0.05
CUT_AFTER = 20  # events, after which each stream is dropped and taken up again


@contextmanager
def server(settings: moot.Settings, debates: int) -> Iterator[str]:
    given = {"HOME": settings.home, "MODEL_URL": settings.model_url, "SERVE__WORKERS": debates}
    given["SERVE__QUEUE"] = debates
    variables = os.environ | {f"MOOT_{name}": str(value) for name, value in given.items()}
    command = [sys.executable, "-m", "moot", "serve", "--port", "0"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()
            print(process.stderr.read(), end="")


async def start(api: httpx2.AsyncClient) -> str:
    asked = {"question": QUESTION, "collection": COLLECTION, "priors": False}
    return (await api.post("debates", json=asked)).raise_for_status().json()["id"]


async def follow(api: httpx2.AsyncClient, debate: str) -> list[int]:
    seen: list[int] = []
    while True:
        headers = {"Last-Event-ID": str(seen[-1])} if seen else {}
        async with api.stream("GET", f"debates/{debate}/events", headers=headers) as response:
            async for line in response.raise_for_status().aiter_lines():
                if line.startswith("data: "):
                    if "seq" not in (data := json.loads(line.removeprefix("data: "))):
                        return seen
                    seen.append(data["seq"])
                    if len(seen) == CUT_AFTER:
                        break


async def read(api: httpx2.AsyncClient, debate: str) -> float:
    await asyncio.sleep(PAUSE_SECONDS)
    began = monotonic()
    (await api.get(f"debates/{debate}/brief")).raise_for_status()
    return 1000 * (monotonic() - began)


async def gauge(api: httpx2.AsyncClient, name: str) -> int:
    return int(float(re.search(rf"^{name} (.*)", (await api.get("metrics")).text, re.M)[1]))


async def measure(link: str, debates: int) -> None:
    url, token = link.split("#token=")
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx2.AsyncClient(base_url=f"{url}v1/", timeout=600, limits=limits) as api:
        api.headers["Authorization"] = f"Bearer {token}"
        await follow(api, first := await start(api))
        idle = [await read(api, first) for _ in range(2 * IDLE_READS)][IDLE_READS:]
        began = monotonic()
        ids = await asyncio.gather(*(start(api) for _ in range(debates)))
        streams = asyncio.gather(*(follow(api, debate) for debate in ids))
        busy, most = [], (0, 0)
        while not streams.done():
            now = await gauge(api, "moot_debates_running"), await gauge(api, "moot_event_streams")
            most = max(most, now, key=min)
            busy += [await read(api, first) for _ in range(5)]
        seconds, seen = monotonic() - began, await streams
        ends = [(await api.get(f"debates/{debate}")).json() for debate in ids]
    whole = sum(
        end["status"] == "complete" and events == list(range(end["turns"]))
        for end, events in zip(ends, seen, strict=True)
    )
    print("At most {} debates ran at once, with {} streams open.".format(*most))
    print(f"{whole} of {debates} streams gave each turn once, in order:", end=" ")
    print(f"{sum(map(len, seen)):,} events in {seconds:.0f} s.")
    for name, times in (("idle", idle), ("under load", busy)):
        median, p95 = np.percentile(times, (50, 95))
        print(f"A brief, {name}: median {median:.0f} ms, p95 {p95:.0f} ms of {len(times)} reads")
    print(f"Ratio of the p95s: {np.percentile(busy, 95) / np.percentile(idle, 95):.1f}")
    sys.exit(whole != debates)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--debates", type=int, default=100)
    size = parser.parse_args().debates
    with scripted_home() as home, server(home, size) as address:
        asyncio.run(measure(address, size))
