"""What the roles' models are, and the depth that they allow."""

from moot_graph.moves import Sitting
from moot_graph.moves.rules import Depth
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_orchestrator.llm.pool import Models

ROLES = (PROPONENT, SKEPTIC, "referee", "synthesizer")
THOROUGH_CONTEXT = 32_000


async def sitting(models: Models, debate: Debate, asked: Depth | None) -> Sitting:
    clients = {role: (await models.clients(role))[0] for role in ROLES}
    context = min([await client.context_tokens() for client in clients.values()])
    small = any(client.endpoint.own for client in clients.values())
    return Sitting(
        depth=asked or ("thorough" if context >= THOROUGH_CONTEXT and not small else "quick"),
        context_tokens=context,
        models={role: await client.name() for role, client in clients.items()},
        prices=debate.open.prices,
    )
