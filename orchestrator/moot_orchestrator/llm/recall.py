"""A question that an earlier debate put to a model is not put again."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from pydantic import ValidationError

from moot_graph.analysts.projection import node_id
from moot_graph.moves import Call, Move, Prior, Turn, Usage
from moot_graph.moves.payload import Hit, Side
from moot_graph.state import Debate
from moot_orchestrator.steps import Answer, Choose, Refused, Write


def signature(step: Choose | Write) -> str:
    form = step.options if isinstance(step, Choose) else step.schema.model_json_schema()
    view = asdict(step.view)
    return f"{_digest(view['system'])}:{_digest([view['user'], form])}"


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


def answered(debate: Debate, step: Choose | Write) -> tuple[Move, Call] | None:
    """The old reply is read as a new one would be, so today's checks apply to it."""
    for call in _known(debate, step):
        reply = call.reply or ""
        try:
            if isinstance(step, Choose):
                return step.read(Answer(reply, call.shares)), call
            return step.read(step.schema.model_validate_json(reply)), call
        except (Refused, ValidationError):
            continue
    return None


def _known(debate: Debate, step: Choose | Write) -> Iterator[Call]:
    if not (debate.open.calls or debate.priors):
        return
    asked = signature(step)
    yield from (call for call in debate.open.calls if call.view == asked)
    # A prior was examined under another motion, which is in the setting and not in the question.
    question = asked[asked.index(":") :]
    yield from (c for prior in debate.priors for c in prior.calls if c.view.endswith(question))


def _digest(part: object) -> str:
    return hashlib.sha256(json.dumps(part, sort_keys=True, default=str).encode()).hexdigest()[:16]
