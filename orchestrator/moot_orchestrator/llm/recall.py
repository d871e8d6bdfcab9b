"""A prompt that an earlier debate put to the same model, word for word, is not put again."""

from collections.abc import Iterable
from itertools import chain

from pydantic import ValidationError

from moot_graph.analysts.projection import node_id
from moot_graph.moves import Call, Move, Prior, Turn, Usage
from moot_graph.moves.payload import Hit, Side
from moot_graph.state import Debate
from moot_orchestrator.llm.replies import json_schema
from moot_orchestrator.llm.templates import Messages, Prompts, digest
from moot_orchestrator.steps import Answer, Choose, Refused, Write


def calls(turns: Iterable[Turn]) -> tuple[Call, ...]:
    """The replies in `turns`, as a later debate logs them: at no cost, and with their origin."""
    return tuple(
        call.model_copy(
            update={"usage": Usage(), "refused": (), "recalled": call.recalled or turn.debate}
        )
        for turn in turns
        if (call := turn.call) and call.reply is not None
    )


def prior(earlier: Debate, claim: str, side: Side, hit: Hit) -> Prior:
    """However often a claim is carried on, its origin is the debate that first argued it."""
    made = earlier.claims[claim].claim
    first = made.prior
    return Prior(
        origin=first.origin if first else node_id(earlier, claim),
        question=first.question if first else earlier.open.question,
        collection=first.collection if first else earlier.open.corpus.collection,
        settled=first.settled if first else earlier.last.time.date(),
        side=side,
        statement=made.statement,
        hit=hit,
        calls=calls(earlier.examination(claim)),
    )


def signature(step: Choose | Write, shown: Messages, model: str) -> str:
    """All that decides a reply: `model`, which says who answers, and what it is asked."""
    form = step.options if isinstance(step, Choose) else json_schema(step.schema)
    return f"{digest([model, form])}:{digest(shown)}"


def was_asked(call: Call, step: Choose | Write, prompts: Prompts) -> bool:
    """Whether `call` answered this prompt, whichever model made it."""
    return digest(prompts.render(step.view)) in (call.prompt_hash, call.view.partition(":")[2])


def answered(debate: Debate, step: Choose | Write, asked: str) -> tuple[Move, Call] | None:
    """The old reply is read as a new one would be, so today's checks apply to it."""
    known = chain(debate.open.calls, *(prior.calls for prior in debate.priors))
    for call in (call for call in known if call.view == asked):
        reply = call.reply or ""
        try:
            if isinstance(step, Choose):
                return step.read(Answer(reply, call.shares, call.model)), call
            return step.read(step.schema.model_validate_json(reply)), call
        except (Refused, ValidationError):
            continue
    return None
