"""moot's briefs beside one long call's memos, marked against answer keys. It can stop and go on.

python benchmarks/quality.py ask DOSSIERS OUT --depth quick|thorough   moot answers
python benchmarks/quality.py rival DOSSIERS OUT     one call answers, with the folder pasted in
python benchmarks/quality.py mark DOSSIERS OUT      a judge marks each memo's key points and traps
python benchmarks/quality.py support DOSSIERS OUT   a judge reads 100 sentences beside their quotes
python benchmarks/quality.py report DOSSIERS OUT    prints the figures, and calls no model

Each command uses the model that moot's settings name, so each can have a server of its own.
OUT gets a folder for each system, with a JSON and a Markdown file for each question.
"""

import argparse
import asyncio
import sys
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

import judges
import long_call
import moot_runs
import scorecard
from answers import Case, digest
from dossiers import Question, questions

import moot
from moot import servers
from moot_orchestrator.llm.client import Client
from moot_orchestrator.steps import Refused

AS_OF = date(2026, 12, 1)  # fixed, so that a later run sends the same prompts
Jobs = Mapping[str, Callable[[], Awaitable[str]]]


async def ask(options: argparse.Namespace) -> bool:
    cases = unanswered(options, options.name or f"moot-{options.depth}", options.stance)
    async with moot.connect() as session:
        answer = partial(moot_runs.answer, session, options.depth, options.as_of)
        return await run({case.name: partial(answer, case) for case in cases}, options.jobs)


async def rival(options: argparse.Namespace) -> bool:
    cases = unanswered(options, options.name or scorecard.RIVAL)
    async with model(options) as client:
        answer = partial(long_call.answer, client, options.as_of)
        return await run({case.name: partial(answer, case) for case in cases}, options.jobs)


async def mark(options: argparse.Namespace) -> bool:
    async with model(options) as client:
        jobs = {
            f"{name}/{answer.case.name}": partial(judges.mark, client, answer)
            for name, cases in systems(options).items()
            for answer in scorecard.answered(cases)
            if not answer.mark
        }
        return await run(jobs, options.jobs)


async def support(options: argparse.Namespace) -> bool:
    async with model(options) as client:
        jobs = {}
        for name, cases in systems(options).items():
            folder = options.out / name
            read = judges.readings(folder)
            due = [s for s in judges.drawn(scorecard.answered(cases)) if digest(s) not in read]
            for start in range(0, len(due), judges.BATCH):
                batch = due[start : start + judges.BATCH]
                jobs[f"{name}, from {start + 1}"] = partial(judges.read, client, folder, batch)
        return await run(jobs, options.jobs)


async def report(options: argparse.Namespace) -> bool:
    print(*scorecard.report(systems(options), options.misses), sep="\n")
    return True


def chosen(options: argparse.Namespace) -> list[Question]:
    every = list(questions(options.dossiers))
    if not every:
        sys.exit(f"{options.dossiers} holds no dossier. Name the folder of their JSON files.")
    if unknown := set(options.only) - {one.id for one in every}:
        sys.exit(f"No question is {min(unknown)}. Use: {', '.join(one.id for one in every)}.")
    return [one for one in every if one.id in options.only or not options.only]


def unanswered(options: argparse.Namespace, system: str, stance: str = "for") -> list[Case]:
    keys = [key for key in chosen(options) if key.opposite or not options.opposite]
    (folder := options.out / system).mkdir(parents=True, exist_ok=True)
    cases = [Case(folder, key, options.opposite, stance) for key in keys]
    for case in cases if options.again else ():
        for suffix in (".json", ".md", ".begun.json"):
            case.file(suffix).unlink(missing_ok=True)
    return [case for case in cases if not case.answer()]


def systems(options: argparse.Namespace) -> dict[str, list[Case]]:
    keys = chosen(options)
    found = sorted(folder.name for folder in options.out.glob("*") if folder.is_dir())
    if not found or set(options.systems) - set(found):
        sys.exit(f"{options.out} holds the answers of: {', '.join(found) or 'no system'}.")
    return {name: [Case(options.out / name, k) for k in keys] for name in options.systems or found}


@asynccontextmanager
async def model(options: argparse.Namespace) -> AsyncIterator[Client]:
    client = Client(replace(servers.model(moot.Settings.load(), "referee"), slots=options.jobs))
    try:
        yield client
    finally:
        await client.close()


async def run(jobs: Jobs, at_once: int) -> bool:
    """Whether all were done. One that fails stops no other, and is left for the next run."""
    slots = asyncio.Semaphore(at_once)

    async def attempt(name: str) -> bool:
        async with slots:
            try:
                print(f"{name}: {await jobs[name]()}", flush=True)
            except (moot.MootError, Refused) as error:
                print(f"{name} failed: {error}", file=sys.stderr, flush=True)
                return False
            except Exception:
                traceback.print_exc()
                return False
        return True

    return all(await asyncio.gather(*map(attempt, jobs)))


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = main.add_subparsers(required=True)
    for command in (ask, rival, mark, support, report):
        own = commands.add_parser(command.__name__)
        own.set_defaults(command=command)
        add = own.add_argument
        add("dossiers", type=Path, help="holds a JSON file of questions for each folder")
        add("out", type=Path, help="keeps the answers and the marks")
        add("--only", nargs="+", default=[], metavar="ID", help="these questions alone")
        if command is report:
            add(
                "--misses", action="store_true", help="also list what each memo lacks or gets wrong"
            )
        else:
            add("--jobs", type=int, default=1, metavar="N", help="how many at once")
        if command in (ask, rival):
            add("--name", help="of the system's folder in OUT")
            add("--opposite", action="store_true", help="the questions turned round")
            add("--again", action="store_true", help="discard earlier answers to these questions")
            add("--as-of", type=date.fromisoformat, default=AS_OF, metavar="DATE")
        else:
            add("--systems", nargs="+", default=[], metavar="NAME", help="these folders of OUT")
        if command is ask:
            add("--depth", choices=("quick", "thorough"), required=True)
            add("--stance", choices=("for", "against"), default="for")
    return main


if __name__ == "__main__":
    given = parser().parse_args()
    sys.exit(0 if asyncio.run(given.command(given)) else 1)
