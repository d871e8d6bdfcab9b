"""One debate as a reader looks at it: as a brief, as a graph, node by node, or as a file."""

import asyncio

from moot import exports
from moot.protocol_list import PROTOCOLS
from moot.session import superseded
from moot.session.home import Home, read, status
from moot.session.outdated import outdated
from moot_graph.analysts import network
from moot_graph.analysts.network import Course, Network
from moot_graph.errors import BadInput
from moot_graph.moves import Turn
from moot_graph.state import Debate
from moot_knowledge.collections import inner
from moot_knowledge.mcp_tools.options import COLLECTION
from moot_orchestrator.report import markdown, provenance
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.provenance import Provenance


async def graph(home: Home, debate: str, turn: int | None = None) -> Network:
    """The debate's nodes and edges, now or as they were after `turn`."""
    return network.network(await read(home, debate), turn)


async def entropy(home: Home, debate: str) -> list[Course]:
    return network.courses(await read(home, debate))


async def provenance_of(home: Home, debate: str, node: str) -> Provenance:
    """The claims behind a node, each with its challenges and its quotes in their sources."""
    return await provenance.trace(home.engine.store, await read(home, debate), node)


async def export(home: Home, debate: str, form: str) -> bytes:
    if form not in exports.FORMATS:
        raise BadInput(f"There is no format {form}. Use one of: {', '.join(exports.FORMATS)}.")
    state = await read(home, debate)
    shown = await brief(home, state.id)
    case = exports.Case(state, shown, _markdown(state, shown))
    return await asyncio.to_thread(exports.write, case, form)


async def brief(home: Home, debate: str) -> Brief:
    [found] = await status(home, debate)
    state = await home.engine.log.read(found.id)
    marked = await marked_brief(home, state)
    return marked if state.close else marked.model_copy(update={"status": found.status})


async def as_markdown(home: Home, debate: str) -> str:
    """The brief as it was written at the close, or as the debate stands.

    It is written again only to say what has become outdated.
    """
    state = await read(home, debate)
    return _markdown(
        state, await (marked_brief(home, state) if state.close else brief(home, debate))
    )


def _markdown(state: Debate, brief: Brief) -> str:
    if state.close and brief == _brief(state):
        return state.close.markdown
    return markdown.render(brief)


async def transcript(home: Home, debate: str) -> list[Turn]:
    return list((await read(home, debate)).turns.values())


async def marked_brief(home: Home, debate: Debate) -> Brief:
    own = debate.open.corpus.collection
    collections = [own, inner.of_objections(own), *debate.open.rules.priors_from, COLLECTION]
    written = _brief(debate)
    marked, notice = await asyncio.gather(
        superseded.marked(home.engine.store, collections, written), outdated(home, written)
    )
    return marked.model_copy(update={"outdated": notice})


def _brief(debate: Debate) -> Brief:
    if debate.close:
        return Brief.model_validate({**debate.close.brief, "checks": debate.open.checks})
    return PROTOCOLS[debate.open.protocol].brief(debate)
