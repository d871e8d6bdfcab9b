"""What kind of question is before the house."""

import re
from dataclasses import dataclass

from moot_graph.state import Debate
from moot_knowledge.tone import tone
from moot_knowledge.words import cue

OPEN_ENDED = re.compile(
    r"(?:\w+ )?(?:what|which|who|whom|whose|why|how|where|when)\b", re.IGNORECASE
)
PROPOSAL = cue(r"should|shall|ought|must|worth|advisable|wise|good idea")
AUXILIARY = re.compile(r"^(?:do|does|did|is|are|was|were|has|have|can|will|would) ", re.IGNORECASE)
UNDOES = cue(r"repeal|abolish|ban|scrap|end|stop|remove|cancel|close|drop|withdraw|phase out")


@dataclass(frozen=True)
class Motion:
    text: str

    @classmethod
    def of(cls, debate: Debate) -> "Motion":
        return cls(debate.proposition or debate.open.question)

    @property
    def genre(self) -> str:
        """A small model reads "opponent" as "bearer of bad news", which suits only proposals."""
        return "policy" if PROPOSAL.search(self.text) else "fact"

    @property
    def favours(self) -> int:
        """1 if good news about the subject is for the motion, -1 if against it, else 0."""
        return 0 if self.genre == "fact" else -1 if UNDOES.search(self.text) else 1

    @property
    def leaning(self) -> int:
        """As `favours`, but also for facts: bad news is for "Does it raise prices?"."""
        return self.favours or tone(self.text)

    def statement(self, subject: str) -> str:
        """What a sentence can bear out. No evidence entails a "should", but some shows help."""
        if self.genre == "policy" and subject:
            return f"The {subject} helps."
        said = AUXILIARY.sub("", self.text).rstrip("?. ")
        return f"{said[:1].upper()}{said[1:]}."


def is_open_ended(question: str) -> bool:
    return bool(OPEN_ENDED.match(question))
