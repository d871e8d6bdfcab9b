"""The settings of one debate. They are recorded when it opens, and never change after."""

from typing import Literal

from pydantic import Field

from moot_graph.quote import Value

Depth = Literal["quick", "thorough"]
VERSION = 2  # a debate under version 1 has no findings, and is weighed by `moot_graph.legacy`
VERBS = (
    *("deploy", "revise", "establish", "allocate", "adopt", "repeal"),
    *("fund", "suspend", "pilot", "measure", "require", "retain"),
)
DEFAULT_ROUNDS = 6
MAX_ROUNDS = 200
# For the model that moot runs, whose time they bound.
PROMPT_TOKENS = 5000
COMPLETION_TOKENS = 1000


class Rules(Value, frozen=True):
    version: int = VERSION
    depth: Depth | None = None  # None: the deepest that the models allow
    rounds: int = Field(DEFAULT_ROUNDS, ge=1, le=MAX_ROUNDS)
    revisions: int = Field(1, ge=0, le=20)
    shortlist: int = Field(1, ge=1, le=8)
    challenge_limit: int = Field(3, ge=1)
    max_prompt_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1)
    max_seconds: float | None = Field(None, gt=0)
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)
    relevance_floor: float = Field(0.45, ge=-1, le=1)
    max_age: float | None = Field(None, gt=0, le=2000)
    scope: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    priors: bool = True
    priors_from: tuple[str, ...] = ()  # other collections whose anchors may be taken in
    verbs: tuple[str, ...] = Field(VERBS, min_length=1)

    @property
    def prompt_budget(self) -> int:
        """Uncached prompt tokens. Unless set, it grows with the rounds."""
        return self.max_prompt_tokens or self._scaled(PROMPT_TOKENS)

    @property
    def completion_budget(self) -> int:
        return self.max_completion_tokens or self._scaled(COMPLETION_TOKENS)

    def _scaled(self, tokens: int) -> int:
        return tokens * max(self.rounds, DEFAULT_ROUNDS) // DEFAULT_ROUNDS
