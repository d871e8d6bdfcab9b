"""The connection to Neo4j."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import Any

from neo4j import AsyncDriver, AsyncGraphDatabase, RoutingControl
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, TransientError

from moot_cypher import load, versioned
from moot_graph.chores import IN_BACKGROUND
from moot_graph.errors import BadInput, Lost, MootError, one_line
from moot_graph.managed.neo4j_server import Address
from moot_graph.storage.migrations import migrate

Row = dict[str, Any]
RETRY_SECONDS = 15
BACKGROUND_QUERIES = 16  # at once, so that a request never waits for a connection
PLAIN = re.compile(r"(SET \w+:)(\w+)")


class Store:
    """Runs named queries in managed transactions. Those retry, so every write is idempotent."""

    def __init__(self, driver: AsyncDriver, uri: str) -> None:
        self.driver = driver
        self.uri = uri
        self.taken: list[str] = []
        self._background = asyncio.Semaphore(BACKGROUND_QUERIES)

    async def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self._run(load(name), parameters, RoutingControl.READ)

    async def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self._run(load(name), parameters, RoutingControl.WRITE)

    async def repeat(self, name: str, limit: int, /, **parameters: Any) -> None:
        """Writes until fewer than `limit` are `done`, so that no transaction outgrows memory."""
        while (await self.write(name, limit=limit, **parameters))[0]["done"] == limit:
            pass

    @contextmanager
    def outages(self) -> Iterator[None]:
        try:
            yield
        except (DriverError, TransientError) as error:
            raise Lost(
                f"Lost Neo4j at {self.uri}: {one_line(error, 100)}. "
                "Finished turns are kept: run `moot resume ID`, or the command again."
            ) from error

    async def apply(self, statement: str) -> None:
        """Run one statement of a migration."""
        if "IN TRANSACTIONS" in statement:  # it commits by itself
            with self.outages():
                async with self.driver.session() as session:
                    await (await session.run(self._fitted(statement))).consume()
        else:
            await self._run(statement, {}, RoutingControl.WRITE)

    async def note_taken_labels(self) -> None:
        """Find the plain labels whose constraints, another application's, moot would break."""
        self.taken = [row["label"] for row in await self.write("admin/taken_labels")]

    def _fitted(self, text: str) -> str:
        if self.taken:  # a node then gets its own label twice, and no plain one
            text = PLAIN.sub(lambda m: f"{m[1]}Moot{m[2]}" if m[2] in self.taken else m[0], text)
        return versioned(text)

    async def _run(self, text: str, parameters: Row, routing: RoutingControl) -> list[Row]:
        text = self._fitted(text)
        async with self._background if IN_BACKGROUND.get() else nullcontext():
            with self.outages():
                result = await self.driver.execute_query(text, parameters, routing_=routing)
        return [dict(record) for record in result.records]


@asynccontextmanager
async def connect(address: Address) -> AsyncIterator[Store]:
    try:
        driver = AsyncGraphDatabase.driver(
            address.uri,
            auth=(address.user, address.password),
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_timeout=10,
            max_transaction_retry_time=RETRY_SECONDS,
        )
    except (ConfigurationError, ValueError) as error:
        raise BadInput(
            f"{address.uri} is not a Neo4j address. Set MOOT_NEO4J_URI like bolt://host:7687."
        ) from error
    async with driver:
        try:
            await driver.verify_connectivity()
        except AuthError as error:
            raise MootError(
                f"Neo4j at {address.uri} refused the login. "
                "Check MOOT_NEO4J_USER and MOOT_NEO4J_PASSWORD."
            ) from error
        except (DriverError, ValueError) as error:
            raise MootError(
                f"Neo4j at {address.uri} is unreachable. "
                "Start it, or unset MOOT_NEO4J_URI to let moot run its own."
            ) from error
        store = Store(driver, address.uri)
        await migrate(store)
        yield store
