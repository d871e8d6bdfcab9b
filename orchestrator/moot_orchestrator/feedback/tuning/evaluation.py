"""Puts held-back cases to a model as it is served."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tqdm import tqdm

from moot_orchestrator.feedback.tuning.dataset import Chat
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.endpoint import Endpoint
from moot_orchestrator.llm.replies import choice
from moot_orchestrator.steps import Refused

REPLY_TOKENS = 200


@dataclass(frozen=True)
class Comparison:
    cases: int
    base: float  # the share of replies that match
    tuned: float
    gained: int  # cases that only the tuned model got
    lost: int


async def compare(chats: Sequence[Chat], base: Endpoint, tuned: Endpoint) -> Comparison:
    before, after = await _matches(chats, base), await _matches(chats, tuned)
    shares = (round(len(right) / len(chats), 3) for right in (before, after))
    return Comparison(
        len(chats), next(shares), next(shares), len(after - before), len(before - after)
    )


async def _matches(chats: Sequence[Chat], endpoint: Endpoint) -> set[int]:
    client, right = Client(endpoint), set()
    try:
        for n, chat in enumerate(tqdm(chats, unit="case", disable=None, leave=False)):
            system, user, wanted = (message.content for message in chat.messages)
            limit = 1 if chat.options else max(REPLY_TOKENS, len(wanted.encode()) // 2)
            reply = await client.complete(system, user, limit, chat.json_schema, chat.step)
            with suppress(Refused, ValueError):
                if chat.options:
                    same = choice(chat.options, reply.text.strip(), reply).word == wanted
                else:
                    same = reply.text.strip() == wanted or json.loads(reply.text) == json.loads(
                        wanted
                    )
                right |= {n} if same else set()
    finally:
        await client.close()
    return right
