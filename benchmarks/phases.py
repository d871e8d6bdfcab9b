"""A phase in which roles work side by side, against its slowest member.

python benchmarks/phases.py

A scripted server with a slot for every call holds each reply back. A member's time is the sum of
its own calls, so all that moot adds counts against the ratio.
"""

import random
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, chdir, suppress
from pathlib import Path

from scripted_home import scripted_home

import moot
from moot.blocking import run
from moot.settings_file import SettingsFile
from moot_graph.moves import Turn
from moot_knowledge.mcp_tools.options import Server

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import test_council
import test_panel
import test_review
from dossier import DOSSIER, QUESTION, write_documents
from scripted import ScriptedServer

SECONDS = (2, 4)  # for a reply
Member = Callable[[Turn], str | None]


def opening(turn: Turn) -> str | None:
    """Each audit of a red line is a branch of its own."""
    if turn.key.startswith("audit/"):
        return "/".join(turn.key.split("/")[:2])
    return turn.key if turn.key.startswith(("argue/", "rate/auditor")) else None


def research(turn: Turn) -> str | None:
    return turn.role if turn.key.startswith("round1/") and "/argue/" in turn.key else None


def first_data(turn: Turn) -> str | None:
    return turn.role if turn.key.startswith("query/1.") else None


def measure(name: str, turns: list[Turn], member: Member) -> None:
    calls = [turn for turn in turns if turn.call and member(turn)]
    own = Counter[str | None]()
    for turn in calls:
        own[member(turn)] += turn.call.usage.seconds
    start = min(turn.time.timestamp() - turn.call.usage.seconds for turn in calls)
    phase, slowest = calls[-1].time.timestamp() - start, max(own.values())
    print(
        f"{name}: {len(own)} members, {own.total():.1f} s in all, the slowest {slowest:.1f} s. "
        f"The phase took {phase:.1f} s: {phase / slowest:.2f} times as long."
    )


def argue(settings: moot.Settings, question: str, **options: object) -> list[Turn]:
    brief = moot.debate(question, settings=settings, rounds=1, **options)
    return run(lambda session: session.transcript(brief.id), settings)


def serve(name: str, running: ExitStack) -> str:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([sys.executable, "servers.py", name, str(port)])
    running.callback(process.kill)
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    return f"http://127.0.0.1:{port}/mcp"


def slow(script: Callable) -> Callable:
    def reply(request: object) -> object:
        time.sleep(random.Random(request.prompt).uniform(*SECONDS))
        return script(request)

    return reply


if __name__ == "__main__":
    with scripted_home() as base, ScriptedServer() as model:
        given = {"home": base.home, "model_url": model.url, "model_slots": 64}
        settings, plant = moot.Settings(**given), test_council.EXAMPLE

        model.script["*"] = slow(test_council.careful)
        files = {"docs": plant / "consensus", "red_lines": plant / "red-lines.txt"}
        turns = argue(settings, test_council.QUESTION, protocol="council", **files)
        measure("The council's openings", turns, opening)

        model.script["*"] = slow(lambda _: None)
        docs = write_documents(base.home / "towns", DOSSIER | test_panel.TOWNS)
        turns = argue(settings, QUESTION, protocol="panel", docs=docs)
        measure("The panel's arguments", turns, research)

        model.script["*"] = slow(test_review.careful)
        with chdir(test_review.EXAMPLE), ExitStack() as running:
            started = moot.Settings.load(**SettingsFile.of(test_review.EXAMPLE).table() | given)
            urls = {name: Server(url=serve(name, running)) for name in started.mcp}
            for how, own in ("HTTP", started.model_copy(update={"mcp": urls})), ("stdio", started):
                turns = argue(own, test_review.WHY, protocol="review")
                measure(f"The review's first round, over {how}", turns, first_data)
