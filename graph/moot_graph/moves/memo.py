"""The memo, from its draft to what is printed. These are stored, as in `moves`."""

from typing import Literal

from moot_graph.moves.payload import Payload
from moot_graph.quote import Value

# In the order of the page. A gap says what the documents don't cover, and so cites nothing.
Section = Literal["answer", "action", "issue", "against", "change", "gap"]


class Sentence(Value, frozen=True):
    id: str  # S1, S2, …
    section: Section
    text: str  # without citation marks
    cites: tuple[str, ...] = ()  # findings or claims. Those of an inference are its premises
    inference: bool = False  # it is moot's own, and no source says it
    issue: str | None = None  # whose paragraph it is in
    lead: str | None = None  # the verb that an action's text starts with


class Manuscript(Payload, frozen=True):
    """The Synthesizer's sentences, before any has been checked. A rewritten one keeps its id."""

    verb = "assert"
    type: Literal["manuscript"] = "manuscript"
    sentences: tuple[Sentence, ...]


class Proofreading(Payload, frozen=True):
    """By a sentence's id, what is wrong with it. None: it was read, and has passed."""

    verb = "rule"
    type: Literal["proofreading"] = "proofreading"
    faults: dict[str, str | None]


class Memo(Payload, frozen=True):
    """The sentences that passed. `dropped` counts those that did not."""

    verb = "assert"
    type: Literal["memo"] = "memo"
    sentences: tuple[Sentence, ...]
    dropped: int = 0


class Acceptance(Payload, frozen=True):
    """Whether the memo answers the user's question."""

    verb = "rule"
    type: Literal["acceptance"] = "acceptance"
    answers: bool
    reason: str
