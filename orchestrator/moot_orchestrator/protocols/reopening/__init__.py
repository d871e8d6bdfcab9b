"""A person's objection reopens a debate of any protocol, as a new version.

The new version starts with the old one's turns, so only the objection can change its brief.
"""

from collections.abc import Iterator
from dataclasses import replace

from moot_graph.moves import Close, Conclusion, Halt, Open, Usage
from moot_graph.moves.corrections import Objection
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, memo
from moot_orchestrator.llm import recall
from moot_orchestrator.loop import Done
from moot_orchestrator.protocol import Agenda, Protocol, Together, due
from moot_orchestrator.protocols.reopening import case, effects, late, quick, thorough
from moot_orchestrator.report.brief import Brief


def key(parent: str, anew: bool = False) -> str:
    """A version that is argued `anew` has other claims than its parent under the same ids."""
    return f"{'anew-' * anew}objection/{parent}"


def turns(parent: Debate, objection: Objection) -> Iterator[Done]:
    """All but the memo, which a model writes again only if the record has changed."""
    free = {"usage": Usage(), "refused": ()}
    ending = {
        name: turn
        for name, turn in parent.turns.items()
        if name.startswith(memo.KEY) or isinstance(turn.move, Close | Conclusion | Halt)
    }
    new = {"parent": parent.id, "key": key(parent.id), "calls": recall.calls(ending.values())}
    yield Done("open", "person", "user", parent.open.model_copy(update=new))
    for turn in parent.turns.values():
        if turn.seq and turn.key not in ending:
            if call := turn.call:
                call = call.model_copy(update=free | {"recalled": call.recalled or parent.id})
            yield Done(turn.key, turn.actor, turn.role, turn.move, call)
    yield Done(f"objection/{len(parent.objections) + 1}", "person", "user", objection)


def turns_anew(opening: Open, objection: Objection) -> Iterator[Done]:
    """For a parent under earlier rules, whose question is argued again before the objection."""
    yield Done("open", "person", "user", opening)
    yield Done("objection/1", "person", "user", objection)


def reopenable(protocol: Protocol) -> Protocol:
    def agenda(debate: Debate) -> Agenda:
        if debate.objections:
            if debate.turns["objection/1"].seq == 1 and "objection/1/given" not in debate.turns:
                yield _all_but_the_memo(replace(debate, objections=()), protocol)
            yield from _hear(debate, protocol)
        yield from protocol.agenda(debate)

    def report(debate: Debate) -> Brief:
        brief = protocol.brief(debate)
        return effects.told(debate, brief) if debate.objections else brief

    return replace(protocol, agenda=agenda, report=report)


def _all_but_the_memo(debate: Debate, protocol: Protocol) -> Together:
    steps = due(debate, protocol.agenda(debate))
    return Together([step] for step in steps if not step.key.startswith(memo.KEY))


def _hear(debate: Debate, protocol: Protocol) -> Agenda:
    yield from case.gather(debate)
    earlier = case.before(debate)
    targets = case.targets(earlier)
    # The thorough stages stand on findings, which a user's own protocol may not have.
    deep = depth.name(debate) == "thorough" and all(claim.findings for claim in targets)
    if not deep:
        yield from quick.screen(debate)
    quotes = case.quotes(debate) if deep else quick.evidence(debate)
    takes_more = protocol.takes_late_claims and bool(debate.frame and quotes)
    if takes_more:
        yield from late.read(debate, earlier, quotes)
    yield from (thorough if deep else quick).test(debate, targets)
    if takes_more:
        yield from late.argue(debate, earlier)
