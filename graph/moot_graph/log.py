"""Buffer A: the turn log. Turns of all running debates share commits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from neo4j.exceptions import ConstraintError

from moot_graph.errors import Conflict, MootError
from moot_graph.moves import FORMAT, Turn
from moot_graph.state import Debate, fold
from moot_graph.store import Row, Store

BATCH = 256


@dataclass(frozen=True)
class _Pending:
    row: Row
    mine: asyncio.Future[bool]


class Log:
    """Each debate has one turn in flight at most, so a slow database holds its debates back."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[_Pending] = []
        self._committer: asyncio.Task[None] | None = None

    async def append(self, debate: Debate) -> None:
        """Store the debate's last turn. Returning is the acknowledgement: it is on disk."""
        pending = _Pending(_row(debate), asyncio.get_running_loop().create_future())
        self._waiting.append(pending)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        # Shielded, so that Ctrl-C does not throw away a model's finished reply.
        if not await asyncio.shield(pending.mine):
            raise Conflict(f"Another process went on with debate {debate.id}. See `moot status`.")

    async def drain(self) -> None:
        if self._committer:
            await self._committer

    async def read(self, debate: str) -> Debate:
        rows = await self._store.read("log/turns", debate=debate)
        if any(row["format"] > FORMAT for row in rows):
            raise MootError(f"Debate {debate} was written by a newer moot. Upgrade to open it.")
        return fold(
            Turn.model_validate_json(row["body"]).model_copy(update={"hash": row["hash"]})
            for row in rows
        )

    async def find(self, key: str) -> Debate | None:
        """The newest debate whose opening has this key."""
        rows = await self._store.read("log/by_key", key=key)
        return await self.read(rows[0]["id"]) if rows else None

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            await self._commit(batch)

    async def _commit(self, batch: Sequence[_Pending]) -> None:
        try:
            rows = await self._store.write("log/append", rows=[pending.row for pending in batch])
        except ConstraintError:
            # One repeated step spoils the transaction. Alone, it fails only its own debate.
            if len(batch) == 1:
                batch[0].mine.set_result(False)
            else:
                for pending in batch:
                    await self._commit([pending])
        except Exception as error:
            for pending in batch:
                pending.mine.set_exception(error)
        else:
            mine = {row["hash"]: row["mine"] for row in rows}
            for pending in batch:
                pending.mine.set_result(mine[pending.row["turn"]["hash"]])


def _row(debate: Debate) -> Row:
    turn = debate.last
    shown = {"format", "debate", "seq", "key", "previous", "hash", "time", "actor", "role"}
    properties = turn.model_dump(include=shown)
    properties |= {"move": turn.move.verb, "type": turn.move.type, "body": turn.body}
    opening = debate.open.model_dump(include={"question", "key"})
    return {"turn": properties, "status": debate.status, **opening}
