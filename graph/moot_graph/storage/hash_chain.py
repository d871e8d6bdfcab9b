"""Stored turns, made into a debate again once their hashes have been checked."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from moot_graph.errors import MootError
from moot_graph.moves import FORMAT, Turn
from moot_graph.state import BrokenLog, Debate, fold

Stored = Sequence[str]  # a turn's body and its hash


class Newer(MootError):
    """A later release wrote this."""


def unseal(stored: Iterable[Stored]) -> Debate:
    if not (turns := [read_turn(n, *pair) for n, pair in enumerate(stored)]):
        raise BrokenLog("it has no turns")
    return fold(turns)


def read_turn(n: int, body: str, digest: str) -> Turn:
    # The stored text is hashed, since a turn written today may have more fields.
    if not isinstance(body, str) or hashlib.sha256(body.encode()).hexdigest() != digest:
        raise BrokenLog(f"turn {n} does not match its hash")
    try:
        fields = json.loads(body)
        if fields["format"] > FORMAT:
            raise Newer(f"Debate {fields['debate']} was written by a newer moot. Upgrade.")
        if fields["move"]["type"] == "open":
            rules = fields["move"]["rules"]
            rules.pop("stall_rounds", None)  # earlier releases recorded it
            if fields["format"] == 1:
                rules["version"] = 1  # rules had no version then
        return Turn.model_validate(fields | {"hash": digest})
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise BrokenLog(f"turn {n} is not a turn that this moot knows") from error
