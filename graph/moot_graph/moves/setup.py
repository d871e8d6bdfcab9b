"""Who takes part in a debate, and what they are given. Its opening turn records this."""

from typing import Annotated, Literal

from pydantic import Field

from moot_graph.moves.frame import Frame
from moot_graph.quote import Value

Mode = Literal["adversarial", "panel", "socratic", "devils-advocate"]
NAME = r"^[^\W_][\w-]{0,39}$"
Name = Annotated[str, Field(pattern=NAME)]
Weight = Annotated[float, Field(ge=0, le=1)]


class RedLine(Value, frozen=True):
    id: str
    text: str


class Persona(Value, frozen=True):
    """The weights steer it to formal proof, to practical effects and to edge cases."""

    name: Name
    outlook: str = Field(min_length=1, max_length=1000)
    precision: Weight = 0.5
    resilience: Weight = 0.5
    fragility: Weight = 0.5


class Specialist(Value, frozen=True):
    """Each tool is `server.tool`. It starts with the first, and the others await a question."""

    focus: str = Field(min_length=1, max_length=1000)
    tools: tuple[Annotated[str, Field(pattern=r"^[\w-]+\..+$")], ...] = Field(min_length=1)


class Setup(Value, frozen=True):
    searches: tuple[str, ...] = ()  # the MCP servers that are evidence sources

    issues: tuple[str, ...] = ()  # the user's, which the frame must have
    options: tuple[str, ...] = ()
    frame: Frame | None = None  # the user's, which no model changes

    plans: tuple[str, ...] = ()
    propose: int = 0  # further plans, for the Proponent to name
    red_lines: tuple[RedLine, ...] = ()
    notifies: bool = False  # whether an escalation calls the webhook

    mode: Mode | None = None
    seats: tuple[Persona | None, ...] = ()  # a defender or an advocate has the first
    candidates: tuple[Persona, ...] = ()  # for the empty seats
    colleagues: tuple[Persona, ...] = ()
    taxonomy: tuple[str, ...] = ()

    specialists: dict[str, Specialist] = Field(default_factory=dict)
