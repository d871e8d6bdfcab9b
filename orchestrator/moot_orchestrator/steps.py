"""What a protocol can ask of the loop. Each step ends as exactly one turn, named by its key."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from moot_graph.moves import Move
from moot_graph.moves.rules import Depth
from moot_graph.quote import Quote
from moot_graph.state import Debate

if TYPE_CHECKING:
    from moot_knowledge.library import Library
    from moot_knowledge.mcp_tools.toolbox import Toolbox
    from moot_knowledge.outside.tracer import Tracer
    from moot_orchestrator.webhook import Webhook


class Refused(ValueError):
    """A reply cannot be used. The model is told why, and asked again."""


@dataclass(frozen=True)
class View:
    """All that a role is shown for one step: a file of `prompts/`, and the text for its slots."""

    prompt: str  # such as "thorough/read", which is also the step's name
    slots: Mapping[str, object]


@dataclass(frozen=True)
class Decide:
    """Code has decided the move."""

    key: str
    role: str
    move: Move


@dataclass(frozen=True)
class Look:
    """An outside input, logged so that a replay needs no embedder."""

    key: str
    role: str
    run: Callable[["Library"], Awaitable[Move]]


@dataclass(frozen=True)
class Beyond:
    """What the user has configured beyond their documents."""

    tracer: "Tracer"
    tools: "Toolbox"
    webhook: "Webhook | None"


@dataclass(frozen=True)
class Consult:
    """An answer from beyond the user's documents, logged so that a replay needs no network."""

    key: str
    role: str
    run: Callable[[Beyond], Awaitable[Move]]


@dataclass(frozen=True)
class Answer:
    word: str
    shares: Mapping[str, float] | None  # of each option, where the server gives probabilities
    model: str = ""  # that gave it

    @property
    def chances(self) -> Mapping[str, float]:
        """Without probabilities, the word counts as sure."""
        return self.shares or {self.word: 1.0}

    @property
    def confidence(self) -> float | None:
        return round(self.shares[self.word], 3) if self.shares else None

    def is_sure(self, word: str, share: float) -> bool:
        """Whether `word` has that share, or is the answer where there are no probabilities."""
        return self.shares[word] >= share if self.shares else self.word == word


@dataclass(frozen=True)
class Choose:
    """A model answers in one token."""

    key: str
    role: str
    view: View
    options: Sequence[str]
    read: Callable[[Answer], Move]
    passage: Quote | None = None  # all that is lost if a content filter blocks the step


@dataclass(frozen=True)
class Write:
    """A model fills in a JSON schema, which for a small model must be flat."""

    key: str
    role: str
    view: View
    schema: type[BaseModel]
    max_tokens: int
    read: Callable[[Any], Move]
    passage: Quote | None = None
    divisible: bool = False  # if it fails, its agenda asks again in parts


@dataclass(frozen=True)
class Study:
    """A model's step whose view has passages in it, which the log names only by their ids."""

    key: str
    role: str
    prepare: Callable[["Library"], Awaitable[Choose | Write | Decide]]


@dataclass(frozen=True)
class Convene:
    """Finds what the roles' models are, and so the depth. Its move is a `Sitting`."""

    key: str
    role: str
    depth: Depth | None  # that the user asked for
    further_roles: tuple[str, ...] = ()  # beside the triad's


@dataclass(frozen=True)
class Suspend:
    """The debate waits for a person. It is no step that ends: their ruling lets it go on."""

    key: str
    role: str
    cause: str


Step = Decide | Look | Consult | Choose | Write | Study | Convene | Suspend
NextSteps = Callable[[Debate], Sequence[Step]]
