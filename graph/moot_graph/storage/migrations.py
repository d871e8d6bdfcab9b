"""Brings a database's schema up to date. Each step is safe to repeat, and to run twice at once."""

import logging
from typing import TYPE_CHECKING

from neo4j.exceptions import ClientError

from moot_cypher import load, names
from moot_graph.errors import MootError

if TYPE_CHECKING:
    from moot_graph.storage.store import Store

log = logging.getLogger("moot")
OWN_LABELS = "007_own_labels"
INDEXING_SECONDS = 24 * 3600


async def migrate(store: "Store") -> None:
    known = names("migrations")
    applied = {row["name"] for row in await store.read("admin/migrations")}
    if newer := applied - set(known):
        raise MootError(f"This database was written by a newer moot ({max(newer)}). Upgrade.")
    pending = [name for name in known if name not in applied]
    if plain := OWN_LABELS in pending and await store.read("upgrade/needed"):
        log.info("Upgrading the database, once. Its search indexes are built again.")
        await _drop_plain_rules(store)
    await store.note_taken_labels()
    for name in pending:
        if plain or name != OWN_LABELS:
            await _apply(store, name)
    for name in pending:
        await store.write("admin/record_migration", name=name)


async def _apply(store: "Store", name: str) -> None:
    for statement in filter(str.strip, load(f"migrations/{name}").split(";\n")):
        try:
            await store.apply(statement)
        except ClientError as error:
            # IF NOT EXISTS is checked before the lock, so two first commands can both pass it.
            if not (error.code or "").endswith("AlreadyExists"):
                raise
    for row in await store.write("admin/unfinished_indexes"):
        await store.write("admin/await_index", name=row["name"], seconds=INDEXING_SECONDS)


async def _drop_plain_rules(store: "Store") -> None:
    """They would go on restricting another application's nodes.

    Names such as `role_id` are common, so a rule that is older than moot's first is left alone.
    Neo4j keeps no time for a rule, but its ids rise.
    """
    rules = {row["name"]: row for row in await store.write("upgrade/plain_rules")}
    if not (mark := rules.pop("migration_name", None)):
        return
    own = [rule for rule in rules.values() if rule["id"] > mark["id"]]
    for rule in [*own, mark]:  # the mark last, for a run that is cut off
        query = "upgrade/drop_constraint" if rule["unique"] else "upgrade/drop_index"
        await store.write(query, name=rule["name"])
