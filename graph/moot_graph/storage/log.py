"""Buffer A: the turn log. Turns of all running debates share commits."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from neo4j.exceptions import ConstraintError

from moot_graph.errors import Conflict, MootError
from moot_graph.moves import Open, Turn
from moot_graph.state import BrokenLog, Debate, status_after
from moot_graph.storage.hash_chain import Stored, read_turn, unseal
from moot_graph.storage.store import Row, Store

BATCH = 64
COMMITS_AT_ONCE = 2  # so that some debates go on while the database writes for the others


class Damaged(MootError):
    """A stored log is not as it was written."""


class Receipt(NamedTuple):
    mine: bool
    has_requests: bool = False


@dataclass(frozen=True)
class _Pending:
    row: Row
    receipt: asyncio.Future[Receipt]


class Log:
    """Each debate has one turn in flight at most, so a slow database holds its debates back."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[_Pending] = []
        self._unacknowledged: set[asyncio.Future[Receipt]] = set()
        self._committers: list[asyncio.Task[None]] = []

    async def append(self, debate: Debate) -> bool:
        """Store the debate's last turn, and say whether its inbox holds a request.

        Returning is the acknowledgement: the turn is on disk.
        """
        row = row_of(debate.last, debate.last.body)
        pending = _Pending(row, asyncio.get_running_loop().create_future())
        self._waiting.append(pending)
        self._unacknowledged.add(pending.receipt)
        pending.receipt.add_done_callback(self._unacknowledged.discard)
        self._committers = [task for task in self._committers if not task.done()]
        if len(self._committers) < COMMITS_AT_ONCE:
            self._committers.append(asyncio.create_task(self._commit_waiting()))
        # Shielded, so that Ctrl-C does not throw away a model's finished reply.
        receipt = await asyncio.shield(pending.receipt)
        if not receipt.mine:
            raise Conflict(f"Another process went on with debate {debate.id}. See `moot status`.")
        return receipt.has_requests

    async def begin(self, debate: Debate) -> None:
        """Store a new debate that starts with many turns: all of them, or none."""
        rows = [row_of(turn, turn.body) for turn in debate.turns.values()]
        try:
            await self._store.write("log/append", rows=rows)
        except ConstraintError as error:
            raise Conflict(f"Another process has just opened debate {debate.id}.") from error

    async def drain(self) -> None:
        """Wait for the turns that have been handed in so far."""
        if self._unacknowledged:
            await asyncio.wait(self._unacknowledged)

    async def stored(self, debate: str) -> list[Stored]:
        [row] = await self._store.read("log/turns", debate=debate)
        return list(row["turns"])

    async def read(self, debate: str) -> Debate:
        with _whole(debate):
            return unseal(await self.stored(debate))

    async def after(self, debate: str, seq: int) -> list[Turn]:
        [row] = await self._store.read("log/after", debate=debate, seq=seq)
        with _whole(debate):
            return [read_turn(n, *pair) for n, pair in enumerate(row["turns"], seq + 1)]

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
            [row] = await self._store.write("log/append", rows=[pending.row for pending in batch])
        except ConstraintError:
            # One repeated step spoils the transaction. Alone, it fails only its own debate.
            if len(batch) == 1:
                batch[0].receipt.set_result(Receipt(mine=False))
            else:
                for pending in batch:
                    await self._commit([pending])
        except Exception as error:
            for pending in batch:
                pending.receipt.set_exception(error)
        else:
            receipts = {digest: Receipt(*flags) for *flags, digest in row["stored"]}
            for pending in batch:
                pending.receipt.set_result(receipts[pending.row["turn"]["hash"]])


@contextmanager
def _whole(debate: str) -> Iterator[None]:
    try:
        yield
    except BrokenLog as error:
        raise Damaged(
            f"The log of debate {debate} is damaged: {error}. See `moot verify`."
        ) from error


def row_of(turn: Turn, body: str) -> Row:
    """One of the `$rows` of `log/append`."""
    shown = {"format", "debate", "seq", "key", "previous", "hash", "time", "actor", "role"}
    move, head = turn.move, {}
    if isinstance(move, Open):
        opened = int(turn.time.timestamp() * 1000)
        head = {"question": move.question, "key": move.key, "opened": opened}
    return {
        "turn": turn.model_dump(include=shown)
        | {"move": move.verb, "type": move.type, "body": body},
        "status": status_after(move),
        "log": head,
    }
