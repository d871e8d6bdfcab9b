"""A request to a model and what comes back, in terms that are no provider's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from moot_graph.moves import Usage
from moot_orchestrator.llm.dialect import Dialect

STEP_HEADER = "X-Moot-Step"  # the name of the step's prompt, for a proxy's or a server's log
CONNECT_SECONDS = 10
TEMPLATE_TOKENS = 32  # what a chat template wraps around the messages
FILTERED = "content_filter"
TIMED_OUT = 408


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


@dataclass(frozen=True)
class Stated:
    """What a server or a provider says of its model."""

    context_tokens: int | None = None
    parameters: float | None = None


@dataclass(eq=False)
class Fault(Exception):
    """A request got no reply. The status is 0 without a connection, and 200 for nonsense."""

    status: int
    text: str = ""  # all that the server said
    wait: float | None = field(default=None, kw_only=True)  # the seconds that it asks for


class Connection(Protocol):
    dialect: Dialect  # the first to try

    async def send(self, model: str, request: Request, dialect: Dialect) -> Reply: ...

    async def stated(self, model: str) -> Stated | None:
        """None if the server did not answer."""

    async def close(self) -> None: ...


def unanswered(error: BaseException | None) -> int:
    """The status of a request that got none. Each library wraps its transport's error."""
    while error and not type(error).__name__.startswith("ReadTimeout"):
        error = error.__cause__ or error.__context__
    return TIMED_OUT if error else 0


def total(*dollars: float | None) -> float | None:
    return None if None in dollars else sum(filter(None, dollars))
