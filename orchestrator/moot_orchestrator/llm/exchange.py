"""A request to a model and what comes back, in terms that are no provider's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from moot_graph.moves import Usage
from moot_orchestrator.llm.dialect import Dialect

STEP_HEADER = "X-Moot-Step"  # the name of the step's prompt, for a proxy's or a server's log
SECONDS = 600  # for which a reply is awaited
CONNECT_SECONDS = 10
TEMPLATE_TOKENS = 32  # what a chat template wraps around the messages
FILTERED = "content_filter"


@dataclass(frozen=True)
class Request:
    system: str  # which calls share, and providers are asked to cache
    user: str
    max_tokens: int
    schema: Mapping[str, Any] | None = None  # None: the first token's probabilities are wanted
    step: str = ""
    seed: int | None = None  # with one, the reply is sampled

    @property
    def headers(self) -> dict[str, str]:
        return {STEP_HEADER: self.step} if self.step else {}


@dataclass(frozen=True)
class Reply:
    text: str
    finish_reason: str | None
    first_token: Mapping[str, float]  # the likeliest candidates, with their probabilities
    usage: Usage
    dollars: float | None = None  # None: no price is known
    reasoned: bool = False


@dataclass(eq=False)
class Fault(Exception):
    """A request got no reply. The status is 0 without a connection, and 200 for nonsense."""

    status: int
    text: str = ""  # all that the server said
    wait: float | None = field(default=None, kw_only=True)  # the seconds that it asks for


class Connection(Protocol):
    dialect: Dialect  # the first to try

    async def send(self, model: str, request: Request, dialect: Dialect) -> Reply: ...

    async def context_tokens(self, model: str) -> int | None: ...

    async def close(self) -> None: ...


def total(*dollars: float | None) -> float | None:
    return None if None in dollars else sum(filter(None, dollars))
