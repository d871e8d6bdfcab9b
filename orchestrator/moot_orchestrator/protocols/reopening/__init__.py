"""A person's objection reopens a debate of any protocol, as a new version.

The new version starts with the old one's turns, so only the objection can change its brief.
"""

from collections.abc import Iterator
from dataclasses import replace

from moot_graph.moves import Close, Conclusion, Halt, Usage
from moot_graph.moves.corrections import Objection
from moot_graph.state import Debate
from moot_orchestrator.loop import Done
from moot_orchestrator.protocol import Agenda, Protocol
from moot_orchestrator.protocols.reopening import effects, evidence
from moot_orchestrator.report.brief import Brief


def key(parent: str) -> str:
    return f"objection/{parent}"


def turns(parent: Debate, objection: Objection) -> Iterator[Done]:
    """All but the conclusion, which is written again only if its anchors have changed."""
    free = {"usage": Usage(), "refused": ()}
    calls = {
        turn.key: call.model_copy(update=free | {"recalled": call.recalled or parent.id})
        for turn in parent.turns.values()
        if (call := turn.call)
    }
    concluded = tuple(call for name, call in calls.items() if name == "synthesis")
    new = {"parent": parent.id, "key": key(parent.id), "calls": concluded}
    yield Done("open", "person", "user", parent.open.model_copy(update=new))
    for turn in parent.turns.values():
        ending = isinstance(turn.move, Close | Conclusion | Halt) or turn.key == "synthesis"
        if turn.seq and not ending:
            yield Done(turn.key, turn.actor, turn.role, turn.move, calls.get(turn.key))
    yield Done(f"objection/{len(parent.objections) + 1}", "person", "user", objection)


def reopenable(protocol: Protocol) -> Protocol:
    def agenda(debate: Debate) -> Agenda:
        if debate.objections:
            yield from evidence.steps(debate, protocol)
        yield from protocol.agenda(debate)

    def report(debate: Debate) -> Brief:
        brief = protocol.brief(debate)
        return effects.told(debate, brief) if debate.objections else brief

    return replace(protocol, agenda=agenda, report=report)
