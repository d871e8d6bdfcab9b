"""The budgets of each depth. The moves, the rules and the brief are the same at both."""

from dataclasses import dataclass

from moot_graph.moves.rules import Depth
from moot_graph.state import Debate


@dataclass(frozen=True)
class Profile:
    issues: tuple[int, int]  # the fewest and the most in a frame
    nearest: int  # sentences in view when the question is framed
    calls: int  # that it is expected to make, apart from whole passages' reading
    prompt_tokens: int  # likewise
    completion_tokens: int
    # In bytes. A folder up to the first is read whole, and a larger one is searched twice.
    whole_folder: int = 0
    first_search: int = 0
    second_search: int = 0
    view: int = 0  # the most that one call is shown, if the model's context holds that
    claims_a_call: int = 1
    # What a small model reads: sentences in all, at least so many an issue, and objections.
    excerpts: int = 0
    excerpts_an_issue: int = 0
    objections: int = 0


PROFILES: dict[Depth, Profile] = {
    "quick": Profile(
        issues=(1, 3),
        nearest=3,
        calls=35,
        prompt_tokens=6000,
        completion_tokens=100,
        excerpts=12,
        excerpts_an_issue=5,
        objections=3,
    ),
    "thorough": Profile(
        issues=(3, 6),
        nearest=12,
        calls=20,
        prompt_tokens=70_000,
        completion_tokens=12_000,
        whole_folder=640_000,
        first_search=280_000,
        second_search=200_000,
        view=60_000,
        claims_a_call=8,
    ),
}


def name(debate: Debate) -> Depth:
    """Quick until the sitting has said otherwise."""
    return debate.sitting.depth if debate.sitting else debate.open.rules.depth or "quick"


def of(debate: Debate) -> Profile:
    return PROFILES[name(debate)]
