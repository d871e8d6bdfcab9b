"""Runs an analyst's Cypher. What it may do is judged by its plan, not by its spelling."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from neo4j import READ_ACCESS, Query
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship

from moot_graph.errors import BadInput, one_line
from moot_graph.store import Row, Store

MAX_ROWS = 10_000
MAX_SECONDS = 30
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


async def query(store: Store, text: str, parameters: Mapping[str, Any]) -> list[Row]:
    with store.outages():
        async with store.driver.session(default_access_mode=READ_ACCESS) as session:
            try:
                explained = await session.run(f"EXPLAIN {text}", dict(parameters))
                summary = await explained.consume()
                if summary.query_type != "r" or not summary.plan or any(_refused(summary.plan)):
                    raise BadInput(
                        "This query is not read-only. Use MATCH and RETURN, with no procedure "
                        f"but {', '.join(sorted(PROCEDURES))}."
                    )
                result = await session.run(Query(text, timeout=MAX_SECONDS), dict(parameters))
                records = await result.fetch(MAX_ROWS + 1)
            except Neo4jError as error:
                cause = one_line(str(error.message).split("\n")[0])
                raise BadInput(f"Neo4j refused the query: {cause}. Correct it.") from error
    if len(records) > MAX_ROWS:
        raise BadInput(f"The query returns over {MAX_ROWS:,} rows. Add a LIMIT.")
    return [_plain(dict(record)) for record in records]


def _refused(plan: Mapping[str, Any]) -> Iterator[bool]:
    operator = plan["operatorType"]
    yield bool(REFUSED_OPERATORS.match(operator))
    if operator.startswith("ProcedureCall"):
        yield plan["args"]["Details"].partition("(")[0] not in PROCEDURES
    for child in plan.get("children", ()):
        yield from _refused(child)


def _plain(value: Any) -> Any:
    """A result as JSON's own types."""
    if isinstance(value, Path):
        return _plain(list(value.nodes))
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else str(value)
