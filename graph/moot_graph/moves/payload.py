"""What every move is made of."""

from typing import ClassVar, Literal

from moot_graph.quote import Quote, Value

Side = Literal["for", "against"]
Verb = Literal["open", "observe", "assert", "challenge", "ask", "stance", "rule", "close"]


class Payload(Value, frozen=True):
    """`verb` is the kind of move; `type` tells apart the payloads that share a verb."""

    verb: ClassVar[Verb]
    private: ClassVar[bool] = False  # a role's own research, in no other role's view

    def audience(self, role: str) -> tuple[str, ...]:
        return (role,) if self.private else ("all",)


class Hit(Value, frozen=True):
    quote: Quote
    score: float
    lean: float | None = None  # by the entailment model: 1 bears the query out, -1 denies it
    odds: tuple[float, float] | None = None  # its log-odds of each, against neither
    section: str = ""  # the headings that it stands under
    passage: str = ""  # the id of the one that it is in
