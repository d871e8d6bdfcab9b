"""Runs an analyst's Cypher. What it may do is judged by its plan, not by its spelling."""

import asyncio
import math
import re
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from neo4j import READ_ACCESS, AsyncResult, AsyncSession, Query
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship
from pydantic import BaseModel

from moot_cypher import load, names, versioned
from moot_graph.errors import BadInput, one_line
from moot_graph.storage.store import Row, Store

MAX_ROWS = 10_000
MAX_SECONDS = 30
MAX_QUERY_CHARACTERS = 100_000
MAX_RESULT_CHARACTERS = 50_000_000
FETCH = 100
WATCH_SECONDS = 0.02
PROCEDURES = frozenset(
    {
        "db.index.fulltext.queryNodes",
        "db.labels",
        "db.propertyKeys",
        "db.relationshipTypes",
        "db.schema.visualization",
    }
)
# These count as reads, but reach files, the network or other users' transactions.
REFUSED_OPERATORS = re.compile(r"LoadCSV|Show|Terminate")


class Saved(BaseModel, frozen=True):
    name: str
    parameters: list[str]
    returns: str
    cypher: str


def saved() -> dict[str, Saved]:
    """The analysts' saved queries. The first line of each says what it returns."""
    texts = {name: load(f"saved/{name}") for name in names("saved")}
    return {
        name: Saved(
            name=name,
            parameters=list(dict.fromkeys(re.findall(r"\$(\w+)", text))),
            returns=text.splitlines()[0].lstrip("/ "),
            cypher=text,
        )
        for name, text in texts.items()
    }


async def query(store: Store, text: str, parameters: Mapping[str, Any]) -> list[Row]:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise BadInput(f"The query is over {MAX_QUERY_CHARACTERS:,} characters. Use parameters.")
    text = versioned(text)
    plugins = [row["name"] for row in await store.read("admin/functions")]
    with store.outages():
        async with store.driver.session(default_access_mode=READ_ACCESS, fetch_size=FETCH) as bolt:
            try:
                explained = await bolt.run(
                    Query(f"EXPLAIN {text}", None, MAX_SECONDS), {**parameters}
                )
                summary = await explained.consume()
                plan = summary.plan
                if summary.query_type != "r" or not plan or any(_refused(plan, plugins)):
                    raise BadInput(
                        "This query is not read-only. Use MATCH and RETURN, with no procedure "
                        f"but {', '.join(sorted(PROCEDURES))}."
                    )
                # Leaving a transaction by an error ends its query. A bare session would finish it.
                async with (
                    await bolt.begin_transaction(timeout=MAX_SECONDS) as transaction,
                    _no_huge_row(bolt),
                ):
                    return await _rows(await transaction.run(text, {**parameters}))
            except (Neo4jError, OverflowError, UnicodeError) as error:
                raise _refusal(error) from error


async def _rows(result: AsyncResult) -> list[Row]:
    rows: list[Row] = []
    size = 0
    async for record in result:
        rows.append(_plain(dict(record)))
        size += len(str(rows[-1]))
        if len(rows) > MAX_ROWS:
            raise BadInput(f"The query returns over {MAX_ROWS:,} rows. Add a LIMIT.")
        if size > MAX_RESULT_CHARACTERS:
            raise _too_large()
    return rows


@asynccontextmanager
async def _no_huge_row(bolt: AsyncSession) -> AsyncIterator[None]:
    """The driver takes in a whole row before it shows any, and has no limit or public hook."""
    connection: Any = bolt._connection
    received = connection.inbox._buffer

    async def watch() -> None:
        while received.used <= MAX_RESULT_CHARACTERS:
            await asyncio.sleep(WATCH_SECONDS)
        limit.reschedule(0)

    watching = asyncio.create_task(watch())
    try:
        async with asyncio.timeout(None) as limit:
            yield
    except TimeoutError as error:
        raise _too_large() from error
    finally:
        watching.cancel()


def _too_large() -> BadInput:
    return BadInput(
        f"The query returns over {MAX_RESULT_CHARACTERS:,} characters. "
        "Return fewer rows, or single properties."
    )


def _refusal(error: Exception) -> BadInput:
    code = getattr(error, "code", None) or ""
    if "TimedOut" in code:
        return BadInput(f"The query took over {MAX_SECONDS} seconds. Narrow it.")
    if "Memory" in code:
        return BadInput("The query needs too much memory. Narrow it, or collect less.")
    cause = one_line(str(getattr(error, "message", error)).split("\n")[0])
    remedy = (
        "Give each a value (--param NAME=VALUE)" if "ParameterMissing" in code else "Correct it"
    )
    return BadInput(f"Neo4j refused the query: {cause}. {remedy}.")


def _refused(plan: Mapping[str, Any], plugins: Sequence[str]) -> Iterator[bool]:
    operator, details = plan["operatorType"], plan["args"].get("Details", "")
    yield bool(REFUSED_OPERATORS.match(operator))
    yield any(f"{name}(".casefold() in details.casefold() for name in plugins)
    if operator.startswith("ProcedureCall"):
        yield details.partition("(")[0] not in PROCEDURES
    for child in plan.get("children", ()):
        yield from _refused(child, plugins)


def _plain(value: Any) -> Any:
    """A result as JSON's own types."""
    if isinstance(value, Path):
        return _plain(list(value.nodes))
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if isinstance(value, str | int | float | None) else str(value)
