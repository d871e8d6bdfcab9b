"""Sends a model a request of each shape that a debate uses, and says what follows."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from moot_graph.errors import MootError
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.dialect import Room
from moot_orchestrator.llm.exchange import Reply
from moot_orchestrator.llm.replies import parse, schema
from moot_orchestrator.steps import Refused

# Long enough to fill some of the blocks in which a server caches.
SHARED = "Reply in one word, which is either Yes or No. " * 8
WORD = schema(word=["moot"])
LIST = schema(colours=Annotated[list[str], Field(min_length=3, max_length=3)])


async def probe(client: Client, has_prices: bool) -> str:
    endpoint = client.endpoint
    found = await client.name() + f" at {endpoint.shown}" * bool(endpoint.url)
    await client.context_tokens()
    # The prompt does not give the word, so only the schema can produce it.
    word = await client.complete("Reply in JSON.", "Give one word.", 20, WORD.model_json_schema())
    try:
        parse(WORD, word)
    except Refused as error:
        raise MootError(
            f"{found} does not enforce JSON schemas. Use a server that does."
        ) from error
    listed = await client.complete(
        "Reply in JSON.", "Name three colours.", 60, LIST.model_json_schema()
    )
    await client.complete(SHARED, "Is ice cold?", 1)
    bare = await client.complete(SHARED, "Is water wet?", 1)
    if not (bare.text or bare.first_token):
        raise MootError(f"{found} says nothing when asked for one word. Use another model.")
    said = await client.stated()
    stated, chosen = said.context_tokens if said else None, endpoint.context_tokens
    if stated and chosen and stated < chosen:
        raise MootError(f"{found} takes {stated:,} tokens. Set MOOT_CONTEXT_TOKENS to that.")
    return "; ".join(
        [found, *_told(client, listed, bare), *_limits(client, stated, bare, has_prices)]
    )


def _told(client: Client, listed: Reply, bare: Reply) -> Iterator[str]:
    if client.dialect.schema == "described":
        yield "refuses schemas, so they are put in the prompt and more replies may fail"
    else:
        yield "enforces schemas"
    if not _fits(listed):
        yield "miscounted a list, so more replies may fail"
    if client.dialect.room == Room.REASONING:
        yield "always reasons, which takes time and tokens"
    if bare.first_token:
        yield "gives log-probabilities"
    else:
        yield "gives no log-probabilities, so rulings are coarser"
    if bare.usage.cached_tokens:
        yield "caches prefixes"
    elif not client.endpoint.is_hosted:  # a provider caches only prompts far longer than this
        yield "reports no cached prefix, so debates may cost three times the prompt tokens"


def _fits(listed: Reply) -> bool:
    with suppress(Refused):
        return bool(parse(LIST, listed))
    return False


def _limits(client: Client, stated: int | None, bare: Reply, has_prices: bool) -> Iterator[str]:
    endpoint = client.endpoint
    if size := endpoint.context_tokens or stated:
        yield f"takes {size:,} tokens"
    else:
        yield (
            f"states no context length, so {endpoint.assumed_context:,} tokens are assumed "
            "(set MOOT_CONTEXT_TOKENS)"
        )
    if not (has_prices or endpoint.is_free):
        known = bare.dollars is not None
        yield "has a published price" if known else "has no known price (set [prices] for a cost)"
