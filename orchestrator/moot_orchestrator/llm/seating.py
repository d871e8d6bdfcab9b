"""What the roles' models are, and the depth that they allow. No model is started to find out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from moot_graph.errors import BadInput
from moot_graph.moves import Prices, Sitting
from moot_graph.moves.rules import Depth
from moot_graph.state import PROPONENT, SKEPTIC
from moot_orchestrator.llm import price_list
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.model_size import parameters
from moot_orchestrator.llm.pool import Models

ROLES = (PROPONENT, SKEPTIC, "referee", "synthesizer")
# Tokens of context from which the thorough depth is the default, and from which it is possible.
THOROUGH_CONTEXT, LEAST_CONTEXT = 32_000, 12_000
LARGE = 11.5e9  # parameters: a model that is sold as 12B may have a little less


@dataclass(frozen=True)
class Seat:
    endpoint: Endpoint
    model: str
    context_tokens: int
    parameters: float | None

    @property
    def is_small(self) -> bool:
        """Of unknown size, one that moot runs is taken for small, and any other is not."""
        return self.parameters < LARGE if self.parameters else self.endpoint.own


async def sitting(
    models: Models, asked: Depth | None, prices: Prices | None, roles: Sequence[str] = ROLES
) -> Sitting:
    """`prices` are the user's own. A server that does not answer is an `Outage`."""
    seats = {role: await _seat(models, role) for role in roles}
    least = min(seats.values(), key=lambda seat: seat.context_tokens)
    _check(asked, least)
    able = least.context_tokens >= THOROUGH_CONTEXT and not any(s.is_small for s in seats.values())
    return Sitting(
        depth=asked or ("thorough" if able else "quick"),
        context_tokens=least.context_tokens,
        models={role: seat.model for role, seat in seats.items()},
        prices=prices or price_list.dearest({seat.endpoint for seat in seats.values()}),
    )


async def check(models: Models, asked: Depth | None) -> None:
    """Refuses a depth before its debate is opened. An outage is left for the debate to record."""
    with suppress(Outage):
        for role in ROLES if asked == "thorough" else ():
            if models.own(role) or await (await models.clients(role))[0].stated():
                _check(asked, await _seat(models, role))


def _check(asked: Depth | None, seat: Seat) -> None:
    if asked == "thorough" and seat.context_tokens < LEAST_CONTEXT:
        raise BadInput(
            f"The thorough depth needs {LEAST_CONTEXT:,} tokens of context, and moot counts on "
            f"{seat.context_tokens:,} of {seat.model}. Set MOOT_CONTEXT_TOKENS if it takes "
            "more, or use --depth quick."
        )


async def _seat(models: Models, role: str) -> Seat:
    if own := models.own(role):
        name = own.model or ""
        return Seat(own, name, own.context_tokens or own.assumed_context, parameters(name))
    left = list(await models.clients(role))
    while True:
        client = left.pop(0)
        try:
            name, context = await client.name(), await client.context_tokens()
            stated = await client.stated()
        except Outage:
            if left:
                continue
            raise
        size = (stated and stated.parameters) or parameters(f"{client.endpoint.base} {name}")
        return Seat(client.endpoint, name, context, size)
