"""A protocol puts its own question, options or rounds to the shared stages."""

from dataclasses import replace

from moot_graph.state import Debate

# The triad's rounds in which claims are questioned, and in which their authors answer as well.
QUESTIONED, ANSWERED = 2, 4


def posed(
    debate: Debate, question: str = "", options: tuple[str, ...] = (), rounds: int = 0
) -> Debate:
    """The same state, as if the user had asked for these."""
    opened = debate.open
    changes = {
        "question": question or opened.question,
        "setup": opened.setup.model_copy(update={"options": options or opened.setup.options}),
        "rules": opened.rules.model_copy(update={"rounds": rounds or opened.rules.rounds}),
    }
    return replace(debate, open=opened.model_copy(update=changes))
