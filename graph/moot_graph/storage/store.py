"""The connection to Neo4j, and the schema's migrations."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from neo4j import AsyncDriver, AsyncGraphDatabase, RoutingControl
from neo4j.exceptions import AuthError, ClientError, ConfigurationError, DriverError, TransientError

from moot_cypher import load, names
from moot_graph.errors import BadInput, Lost, MootError, one_line
from moot_graph.managed.neo4j_server import Address

Row = dict[str, Any]
RETRY_SECONDS = 15


class Store:
    """Runs named queries in managed transactions. Those retry, so every write is idempotent."""

    def __init__(self, driver: AsyncDriver, uri: str) -> None:
        self.driver = driver
        self.uri = uri

    async def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self._run(load(name), parameters, RoutingControl.READ)

    async def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return await self._run(load(name), parameters, RoutingControl.WRITE)

    async def migrate(self) -> None:
        known = names("migrations")
        applied = {row["name"] for row in await self.read("admin/migrations")}
        if newer := applied - set(known):
            raise MootError(f"This database was written by a newer moot ({max(newer)}). Upgrade.")
        for name in known:
            if name not in applied:
                for statement in load(f"migrations/{name}").split(";\n"):
                    if statement.strip():
                        await self._change_schema(statement)
                await self.write("admin/record_migration", name=name)

    async def _change_schema(self, statement: str) -> None:
        try:
            await self._run(statement, {}, RoutingControl.WRITE)
        except ClientError as error:
            # IF NOT EXISTS is checked before the lock, so two first commands can both pass it.
            if not (error.code or "").endswith("AlreadyExists"):
                raise

    @contextmanager
    def outages(self) -> Iterator[None]:
        try:
            yield
        except (DriverError, TransientError) as error:
            raise Lost(
                f"Lost Neo4j at {self.uri}: {one_line(error, 100)}. "
                "Finished turns are kept: run `moot resume ID`, or the command again."
            ) from error

    async def _run(self, text: str, parameters: Row, routing: RoutingControl) -> list[Row]:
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
        await store.migrate()
        yield store
