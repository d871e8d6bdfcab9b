"""Asks a role's model for one step, checks the reply, and asks again with the reason."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from moot_graph.moves import Call, Failure, Move, Usage
from moot_knowledge.language.words import FUNCTION_WORDS
from moot_orchestrator.llm.templates import Prompts, TooLong, digest
from moot_orchestrator.steps import Answer, Choose, Refused, Write

if TYPE_CHECKING:
    from moot_orchestrator.llm.client import Client, Reply

ATTEMPTS = 2
TEMPLATE_TOKENS = 32  # what a chat template wraps around the messages
ANSWER_TOKENS = 24
# Below this, the options' probabilities are only the tail of some other reply.
MIN_OPTION_MASS = 0.1
THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


def schema(**fields: Any) -> type[BaseModel]:
    """A reply with exactly these fields. A list of values stands for a choice among them."""
    literal: Any = Literal
    types: dict[str, Any] = {
        name: (literal[tuple(kind)] if isinstance(kind, list) else kind, ...)
        for name, kind in fields.items()
    }
    return create_model("Reply", __config__=ConfigDict(extra="forbid"), **types)


async def ask(client: "Client", prompts: Prompts, step: Choose | Write) -> tuple[Move, Call]:
    started = time.monotonic()
    usage = Usage()
    refused: list[str] = []
    move: Move | None = None
    taken: dict[str, Any] = {}
    system = user = ""
    # An adapter makes it another model, which llama.cpp serves under the same name.
    model = await client.model() + " with an adapter" * any(client.endpoint.scales)
    for _ in range(ATTEMPTS):
        # A one-token answer that went wrong is asked for again under a schema.
        asked = _constrained(step) if refused and isinstance(step, Choose) else step
        limit = asked.max_tokens if isinstance(asked, Write) else 1
        view = replace(asked.view, refusal=refused[-1]) if refused else asked.view
        room = client.endpoint.context_tokens - limit - TEMPLATE_TOKENS
        try:
            system, user = prompts.render(view, room)
        except TooLong as refusal:
            refused.append(str(refusal))
            break
        shape = asked.schema.model_json_schema() if isinstance(asked, Write) else None
        reply = await client.complete(system, user, limit, shape, view.prompt)
        usage += reply.usage
        try:
            given = _parse(asked, reply)
            if isinstance(step, Write):
                move, taken = step.read(given), {"reply": given.model_dump_json()}
            else:
                answer = given if isinstance(given, Answer) else Answer(given.answer, None)
                move = step.read(replace(answer, model=model))
                taken = {"reply": answer.word, "shares": answer.shares}
            break
        except Refused as refusal:
            refused.append(str(refusal))
    call = Call(
        model=model,
        prompt_hash=digest([system, user]),
        usage=usage + Usage(seconds=round(time.monotonic() - started, 3)),
        refused=tuple(refused),
        **taken,
    )
    return move or Failure(cause=refused[-1]), call


def _constrained(step: Choose) -> Write:
    view = replace(step.view, as_json=True)
    shape = schema(answer=list(step.options))
    return Write(step.key, step.role, view, shape, ANSWER_TOKENS, step.read)


def _parse(step: Choose | Write, reply: "Reply") -> Any:
    text = THINKING.sub("", reply.text).strip()
    if not text:
        raise Refused("the reply was empty")
    if re.search(r"</?think>", text):
        raise Refused("the reply held thinking tags")
    if isinstance(step, Choose):
        return choice(step.options, text, reply)
    if reply.finish_reason == "length":
        raise Refused("the reply was too long and was cut off")
    try:
        return step.schema.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        known = problem["type"] not in ("missing", "extra_forbidden") and problem["loc"]
        field = (
            f"{problem['loc'][0]}: {problem['msg']}" if known else "it is not the JSON asked for"
        )
        raise Refused(field) from error


def choice(options: Sequence[str], text: str, reply: "Reply") -> Answer:
    mass = dict.fromkeys(options, 0.0)
    for token, probability in reply.first_token.items():
        if option := _option(options, token):
            mass[option] += probability
    if (total := sum(mass.values())) >= MIN_OPTION_MASS:
        shares = {option: share / total for option, share in mass.items()}
        return Answer(max(shares, key=shares.__getitem__), shares)
    if option := _option(options, text):
        return Answer(option, None)
    raise Refused(f"the answer was not one of {', '.join(options)}")


def _option(options: Sequence[str], token: str) -> str | None:
    """The one option that `token` begins. "An" could begin any sentence, so it begins none."""
    start = token.strip(' \n."*').casefold()
    begun = [option for option in options if option.casefold().startswith(start)]
    if len(begun) != 1:
        return None
    telling = len(start) > 1 and start not in FUNCTION_WORDS
    return begun[0] if telling or start == begun[0].casefold() else None
