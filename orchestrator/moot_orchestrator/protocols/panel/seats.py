"""Who sits on the panel, which side each takes in a round, and who answers whom."""

from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from moot_graph.moves.deliberation import Appraisal, Reflection, Seating
from moot_graph.moves.payload import Side
from moot_graph.moves.setup import Persona
from moot_graph.state import Debate, opposite
from moot_graph.weighing import frame_of
from moot_knowledge.language.detection import NAMES, language_of
from moot_orchestrator.steps import View

if TYPE_CHECKING:
    from moot_knowledge.library import Library

LENSES = {
    "precision": "measured results, figures and formal proof",
    "resilience": "practical effects on people and firms",
    "fragility": "exceptions, risks and edge cases",
}


@dataclass(frozen=True)
class Seat:
    debate: Debate
    place: int
    persona: Persona

    @property
    def name(self) -> str:
        return self.persona.name

    @property
    def role(self) -> str:
        return f"persona:{self.name}"

    @property
    def only_asks(self) -> bool:
        return self.debate.open.setup.mode == "socratic" and self.place > 0

    def key(self, round_: int, step: str) -> str:
        return f"round{round_}/{self.name}/{step}"

    def reflection(self, round_: int) -> Reflection | None:
        turn = self.debate.turns.get(self.key(round_, "reflect"))
        return next((m for m in (turn.moves if turn else ()) if isinstance(m, Reflection)), None)

    def appraisals(self) -> dict[str, float]:
        """By a claim's id, how much it counted when this persona last said."""
        return {one.claim: one.weight for one in self.debate.moves(Appraisal, self.role)}

    def confidence(self, round_: int) -> float | None:
        reflected = self.reflection(round_)
        return reflected.confidence if reflected else None

    def side(self, round_: int) -> Side:
        stance, mode = self.debate.open.stance, self.debate.open.setup.mode
        if mode == "devils-advocate":
            heard = seats(self.debate)[1:] if self.place == 0 else [self]
            last = [c for seat in heard if (c := seat.confidence(round_ - 1)) is not None]
            held = stance if not last else "for" if fmean(last) >= 0.5 else "against"
            return opposite(held) if self.place == 0 else held
        # Both sides in turn, or a majority or a lone defender would hear only itself.
        turn = self.place + (round_ - 1) * (mode != "adversarial")
        return opposite(stance) if turn % 2 else stance

    def opponent(self, round_: int) -> "Seat":
        every = seats(self.debate)
        if self.debate.open.setup.mode == "devils-advocate":
            return every[0] if self.place else every[1 + (round_ - 1) % (len(every) - 1)]
        return every[(self.place + 1) % len(every)]

    def view(self, prompt: str, /, **slots: object) -> View:
        return persona_view(self.debate, self.persona, prompt, **slots)


def persona_view(debate: Debate, persona: Persona, prompt: str, /, **slots: object) -> View:
    lens = LENSES[max(LENSES, key=lambda weight: getattr(persona, weight))]
    frame, asked = frame_of(debate), debate.open.question
    shared = {"motion": frame.motion, "language": frame.language or NAMES[language_of(asked)]}
    return View(prompt, {"outlook": persona.outlook, "lens": lens, **shared, **slots})


def seats(debate: Debate) -> list[Seat]:
    seated = debate.move("seating", Seating)
    return [Seat(debate, n, persona) for n, persona in enumerate(seated.personas if seated else ())]


def arguing(debate: Debate) -> list[Seat]:
    return [seat for seat in seats(debate) if not seat.only_asks]


async def fill(debate: Debate, library: "Library") -> Seating:
    """An empty seat goes to the persona whose outlook is nearest to the question."""
    setup = debate.open.setup
    asked, *outlooks = await library.embed(
        [debate.open.question, *(persona.outlook for persona in setup.candidates)]
    )
    fit = {p: float(asked @ vector) for p, vector in zip(setup.candidates, outlooks, strict=True)}
    best = iter(sorted(fit, key=lambda persona: -fit[persona]))
    return Seating(personas=tuple(given or next(best) for given in setup.seats))
