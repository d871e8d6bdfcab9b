"""A thorough debate over 1,000 documents, against its longest chain of calls.

python benchmarks/chain.py DATA --work FOLDER

The documents are SciFact's first abstracts, and a second run embeds none. A scripted server takes
two seconds for each call. It frames five issues with four searches each, finds a dozen things in
each reading, objects to every claim and faults a sentence of the memo, so no stage is left out.
The chain has one call for each stage, so all that moot adds or fails to overlap counts against it.
"""

import argparse
import asyncio
import re
import time
from pathlib import Path

import scripted_home  # noqa: F401  it puts the tests on the path
from homes import loaded

import moot
import scripted_thorough as careful
from moot_graph.moves import Turn
from scripted import Request, ScriptedServer, sensible

DOCUMENTS, SECONDS = 1000, 2
WARM_UP = ("Does exercise prevent diabetes in older adults?", "exercise", "diabetes")
QUESTIONS = (
    ("Do statins prevent heart disease in older patients?", "statins", "heart disease"),
    ("Does screening reduce deaths from breast cancer?", "screening", "breast cancer"),
    ("Do vitamin supplements lower the risk of infection?", "vitamin supplements", "infection"),
)
ASPECTS = ("mortality", "side effects", "cost", "adherence", "long-term outcomes")
SEARCHES = (
    "{0} reduced {2} in {1}",
    "{0} had no effect on {2}",
    "trial of {0} {2}",
    "{1} {2} risk",
)


def script(question: str, cause: str, outcome: str) -> dict[str, object]:
    issues = [
        careful.issue(f"What is known of {cause} and {aspect}?")
        | {"searches": [one.format(cause, outcome, aspect) for one in SEARCHES]}
        for aspect in ASPECTS
    ]

    def read(request: Request) -> object:
        shown = list(careful.sentences(request).items())
        chosen = enumerate(shown[:: len(shown) // 12 + 1])
        sides = ("for", "for", "against")
        found = [
            careful.found(number, text, sides[n % 3], issue=f"I{n % len(ASPECTS) + 1}")
            for n, (number, text) in chosen
        ]
        return {"findings": found}

    def write(request: Request) -> object:
        if careful.lines(request, "^# Your draft"):
            [first, *_] = memo
            return {"sentences": [{k: first[k] for k in REWRITTEN} | {"id": "S1"}]}
        memo[:] = sensible(request)["sentences"][-30:]
        return {"sentences": [memo[0] | {"text": "It rose by 987%."}, *memo[1:]]}

    memo: list[dict[str, object]] = []
    replies = {
        "frame": lambda _: careful.framed(question.rstrip("?") + ".", *issues),
        "read": read,
        "examine": careful.objecting("", "bias", "Who was left out of the sample?"),
        "write": write,
        "rewrite": write,
    }

    def slowly(request: Request) -> object:
        ready = time.monotonic() + SECONDS
        reply = replies.get(request.step, sensible)(request)
        time.sleep(max(0, ready - time.monotonic()))
        return reply

    return {"*": slowly}


REWRITTEN = ("cites", "text", "verb", "inference")


def stage(turn: Turn) -> str:
    """Calls of one stage differ only in their side and their last number."""
    return re.sub(r"/(for|against)/\d+|/\d+$", "", turn.key)


async def main(data: Path, work: Path, verbose: bool) -> None:
    work.mkdir(parents=True, exist_ok=True)
    lines = (data / "scifact" / "corpus.jsonl").read_bytes().splitlines(keepends=True)
    (corpus := work / "abstracts.jsonl").write_bytes(b"".join(lines[:DOCUMENTS]))
    async with loaded(work, "abstracts", corpus) as ingested:
        with ScriptedServer() as model:
            settings = moot.Settings(home=ingested.settings.home, model_url=model.url)
            async with moot.connect(settings) as session:
                for asked in (WARM_UP, *QUESTIONS):
                    model.script = script(*asked)
                    await argue(session, asked[0], "First" if asked is WARM_UP else "", verbose)


async def argue(session: moot.Session, question: str, label: str, verbose: bool) -> None:
    start, cpu = time.monotonic(), time.process_time()
    brief = await session.debate(question, collection="abstracts")
    took, cpu = time.monotonic() - start, time.process_time() - cpu
    turns = await session.transcript(brief.id)
    assert brief.status == "complete", brief.warnings
    for turn in turns if verbose else ():
        print(f"{(turn.time - turns[0].time).total_seconds():6.2f} {turn.key}")
    chain = SECONDS * len({stage(turn) for turn in turns if turn.call})
    print(
        f"{label or 'Then'}: {brief.usage.calls} calls, {len(brief.findings)} findings, a chain of "
        f"{chain} s. It took {took:.1f} s ({cpu:.1f} s of CPU): {took / chain:.2f} times as long."
    )
    await session.delete(brief.id)  # or the next run would recall its replies


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("data", type=Path)
    options.add_argument("--work", type=Path, required=True)
    options.add_argument("--verbose", action="store_true", help="print when each turn was stored")
    given = options.parse_args()
    asyncio.run(main(given.data, given.work, given.verbose))
