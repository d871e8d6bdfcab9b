"""Asks a role's model for one step, checks the reply, and asks again with the reason."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from operator import getitem
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from moot_graph.moves import Call, Failure, Move, Usage
from moot_knowledge.language.words import FUNCTION_WORDS
from moot_orchestrator.llm.exchange import FILTERED, TEMPLATE_TOKENS, Reply, total
from moot_orchestrator.llm.templates import Messages, Prompts, TooLong, check_fit, digest
from moot_orchestrator.steps import Answer, Choose, Refused, Write

if TYPE_CHECKING:
    from moot_orchestrator.llm.client import Client

ATTEMPTS = 2
ANSWER_TOKENS = 24
# Below this, the options' probabilities are only the tail of some other reply.
MIN_OPTION_MASS = 0.1
THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
FENCED = re.compile(r"\A```(?:json)?(.*)```\Z", re.DOTALL)
QUOTED = re.compile(r"'([^']+)'")  # as pydantic lists a choice's values
BLOCKED = "its provider's content filter blocked the request"


def schema(**fields: Any) -> type[BaseModel]:
    """A reply with exactly these fields. A list of values stands for a choice among them."""
    types: dict[str, Any] = {
        name: (_among(kind) if isinstance(kind, list) else kind, ...)
        for name, kind in fields.items()
    }
    return create_model("Reply", __config__=ConfigDict(extra="forbid"), **types)


@lru_cache(maxsize=64)
def json_schema(shape: type[BaseModel]) -> Mapping[str, Any]:
    return shape.model_json_schema()


def _among(values: list[Any]) -> Any:
    literal: Any = Literal
    return literal[tuple(values)]


async def ask(
    client: "Client", prompts: Prompts, step: Choose | Write, shown: Messages | None = None
) -> tuple[Move, Call]:
    """`shown` is the step's view, if that has been rendered."""
    shown = shown or prompts.render(step.view)
    started = time.monotonic()
    usage = Usage()
    dollars: float | None = 0
    refused: list[str] = []
    move: Move | None = None
    taken: dict[str, Any] = {}
    system = user = ""
    model, context = await client.name(), await client.context_tokens()
    for _ in range(ATTEMPTS):
        # A one-token answer that went wrong is asked for again under a schema.
        in_json = refused or not client.dialect.answers_in_a_word
        asked = _constrained(step) if in_json and isinstance(step, Choose) else step
        limit = asked.max_tokens if isinstance(asked, Write) else 1
        system, user = prompts.amended(shown, asked is not step, refused[-1] if refused else "")
        try:
            check_fit((system, user), context - limit - TEMPLATE_TOKENS)
        except TooLong as refusal:
            refused.append(str(refusal))
            break
        shape = json_schema(asked.schema) if isinstance(asked, Write) else None
        reply = await client.complete(system, user, limit, shape, step.view.prompt)
        usage, dollars = usage + reply.usage, total(dollars, reply.dollars)
        if reply.finish_reason == FILTERED:
            refused.append(BLOCKED)
            move = Failure(cause=BLOCKED, passage=step.passage)
            break
        try:
            given: Any = (
                parse(asked.schema, reply) if isinstance(asked, Write) else _word(asked, reply)
            )
            if isinstance(step, Write):
                move, taken = step.read(given), {"reply": given.model_dump_json()}
            else:
                answer = given if isinstance(given, Answer) else Answer(given.answer, None)
                move = step.read(replace(answer, model=model))
                taken = {"reply": answer.word, "shares": answer.shares}
            break
        except Refused as refusal:
            refused.append(str(refusal))
            if isinstance(step, Write) and step.divisible and reply.finish_reason == "length":
                break  # a second reply would be as long, and as dear
    call = Call(
        model=model,
        prompt_hash=digest([system, user]),
        usage=usage + Usage(seconds=round(time.monotonic() - started, 3)),
        dollars=dollars,
        external=not client.endpoint.own,
        refused=tuple(refused),
        **taken,
    )
    if isinstance(step, Write) and step.divisible and (move is None or isinstance(move, Failure)):
        return Failure(cause=refused[-1], divided=True), call
    return move or Failure(cause=refused[-1]), call


def _constrained(step: Choose) -> Write:
    shape = schema(answer=list(step.options))
    return Write(step.key, step.role, step.view, shape, ANSWER_TOKENS, step.read)


def _text(reply: Reply) -> str:
    text = THINKING.sub("", reply.text).strip()
    if not text:
        raise Refused("the reply was empty")
    if re.search(r"</?think>", text):
        raise Refused("the reply held thinking tags")
    return text


def _word(step: Choose, reply: Reply) -> Answer:
    return choice(step.options, _text(reply), reply)


def parse(shape: type[BaseModel], reply: Reply) -> Any:
    text = FENCED.sub(r"\1", _text(reply))
    if reply.finish_reason == "length":
        raise Refused("the reply was too long and was cut off")
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        with suppress(ValueError, LookupError, TypeError):
            return shape.model_validate_json(_respelt(text, error))
        problem = error.errors()[0]
        known = problem["type"] not in ("missing", "extra_forbidden") and problem["loc"]
        field = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        raise Refused(field if known else "it is not the JSON asked for") from error


def _respelt(text: str, error: ValidationError) -> str:
    """Anthropic enforces a choice's letters, but not their case."""
    reply = json.loads(text)
    for problem in error.errors():
        *path, last = problem["loc"]
        spelt = {word.casefold(): word for word in QUOTED.findall(problem["ctx"]["expected"])}
        reduce(getitem, path, reply)[last] = spelt[str(problem["input"]).casefold()]
    return json.dumps(reply)


def choice(options: Sequence[str], text: str, reply: Reply) -> Answer:
    mass = dict.fromkeys(options, 0.0)
    for token, probability in reply.first_token.items():
        if option := _option(options, token):
            mass[option] += probability
    if (whole := sum(mass.values())) >= MIN_OPTION_MASS:
        shares = {option: share / whole for option, share in mass.items()}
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
