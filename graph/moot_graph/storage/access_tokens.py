"""Access tokens. Each is 256 random bits, so its plain hash gives nothing away."""

import hashlib
import re
import secrets
from datetime import UTC, datetime
from typing import Literal, get_args

from pydantic import BaseModel

from moot_graph.errors import BadInput, NotFound
from moot_graph.storage.store import Store

Role = Literal["reader", "analyst", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)  # each may do all that those before it may
NAME = r"^\w[\w .@-]{0,99}$"


class Token(BaseModel, frozen=True):
    name: str
    role: Role
    made: datetime


class NewToken(Token, frozen=True):
    token: str  # shown this once


def new_secret() -> str:
    return f"moot_{secrets.token_urlsafe(32)}"


async def create(store: Store, name: str, role: Role) -> NewToken:
    if not re.fullmatch(NAME, name) or role not in ROLES:
        raise BadInput(f"A token needs a name such as policy-team, and one of: {', '.join(ROLES)}.")
    secret, made = new_secret(), datetime.now(UTC).isoformat("T", "seconds")
    [row] = await store.write("tokens/create", name=name, role=role, hash=_hash(secret), made=made)
    if not row["mine"]:
        raise BadInput(f"There is a token named {name}. Revoke it, or choose another name.")
    return NewToken(name=name, role=role, made=made, token=secret)


async def listed(store: Store) -> list[Token]:
    return [Token(**row) for row in await store.read("tokens/list")]


async def find(store: Store, secret: str) -> Token | None:
    rows = await store.read("tokens/find", hash=_hash(secret))
    return Token(**rows[0]) if rows else None


async def revoke(store: Store, name: str) -> None:
    [row] = await store.write("tokens/revoke", name=name)
    if not row["done"]:
        raise NotFound(f"There is no token named {name}. See `moot tokens`.")


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
