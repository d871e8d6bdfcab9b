"""The moves by which people's corrections enter a debate. They are stored, as in `moves`."""

from typing import Literal

from moot_graph.moves.payload import Payload
from moot_graph.quote import Quote, Value


class Objection(Payload, frozen=True):
    """A person's case against a closed debate's claim or conclusion. It reopens the debate."""

    verb = "challenge"
    type: Literal["objection"] = "objection"
    node: str
    claims: tuple[str, ...]  # those behind the node. Empty if the question is argued anew
    about: tuple[str, ...] = ()  # the paths of the documents that they cite
    text: str
    by: str | None = None
    documents: tuple[str, ...] = ()  # the ids of what came with it
    verdict: str  # of the brief that it objects to
    recommendation: str | None


class Precedent(Value, frozen=True):
    """An objection that was upheld against a sentence in a related debate."""

    debate: str
    text: str
    against: Quote
    quote: Quote


class Triage(Payload, frozen=True):
    """What the heads that were trained on labels expect of a claim, each as a chance."""

    verb = "observe"
    type: Literal["triage"] = "triage"
    claim: str
    chances: dict[str, float]


Move = Objection | Triage
