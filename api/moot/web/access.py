"""What a route is given, and which role it needs."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Path, Request, Security
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from moot.queue.background import Background
from moot.session import Session
from moot_graph.storage.access_tokens import ROLES, Role

# Only describes the scheme. The gate has read the token by then.
BEARER = HTTPBearer(auto_error=False, description="From `moot tokens create`.")


class Caller(BaseModel, frozen=True):
    name: str | None  # null for the owner, whose token is in the link that `moot serve` prints
    role: Role

    def require(self, role: Role) -> None:
        if ROLES.index(self.role) < ROLES.index(role):
            raise HTTPException(403, f"This needs the role {role}, and the token has {self.role}.")


def needs(role: Role) -> list[Any]:
    async def allowed(request: Request, _: Annotated[Any, Security(BEARER, scopes=[role])]) -> None:
        request.state.caller.require(role)

    return [Depends(allowed)]


async def _runner(request: Request) -> Any:
    return request.state.runner


async def _session(request: Request) -> Any:
    return request.state.runner.session


async def _caller(request: Request) -> Any:
    return request.state.caller


READER, ANALYST, ADMIN = map(needs, ROLES)
Runner = Annotated[Background, Depends(_runner)]
Home = Annotated[Session, Depends(_session)]
Who = Annotated[Caller, Depends(_caller)]
Id = Annotated[str, Path(max_length=64, description="A debate's id, or a unique start of it.")]
