"""Who may use the API."""

from moot.session.home import Home
from moot_graph.storage import access_tokens as access
from moot_graph.storage.access_tokens import NewToken, Role, Token


async def list_tokens(home: Home) -> list[Token]:
    return await access.listed(home.engine.store)


async def create_token(home: Home, name: str, role: Role = "reader") -> NewToken:
    """For `moot serve`. Only its hash is kept."""
    return await access.create(home.engine.store, name, role)


async def revoke_token(home: Home, name: str) -> None:
    await access.revoke(home.engine.store, name)
