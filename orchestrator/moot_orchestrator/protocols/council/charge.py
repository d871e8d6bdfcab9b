"""The council's outcome, as its memo is to report it."""

from collections.abc import Iterator

from moot_graph.moves.memo import Sentence
from moot_orchestrator.protocols.council import tally as t
from moot_orchestrator.protocols.council.tally import Tally, plan_of


def in_words(tally: Tally) -> str:
    return " ".join(_parts(tally))


def sentences(tally: Tally) -> list[Sentence]:
    """An escalated council recommends nothing: that is for a person."""
    if tally.outcome == t.ESCALATED or not tally.grounds:
        return []
    best, cites = tally.grounds[0], tuple(docket.id for docket in tally.grounds)
    adopted = tally.outcome == t.CONSENSUS and tally.winner
    verb, numbers = ("Adopt", [tally.winner]) if adopted else ("Suspend", list(tally.numbers))
    action = f"{verb} the plan: {'; '.join(tally.plans[n - 1] for n in numbers)}."
    return [
        Sentence(id="S1", section="answer", text=best.claim.statement, cites=(best.id,)),
        Sentence(id="S2", section="action", text=action, cites=cites, lead=verb),
    ]


def _parts(tally: Tally) -> Iterator[str]:
    def named(n: int) -> str:
        return f"“{tally.plans[n - 1]}” (plan {n})" if n else "doing nothing for now"

    if tally.outcome == t.VETOED:
        yield "A council has vetoed every plan, for crossing the decider's red lines."
    elif tally.outcome == t.CONSENSUS:
        yield f"A council has decided for {named(tally.winner)}."
    else:
        yield "A council has approved nothing, and a person must decide."
        yield f"What is at issue: {'; '.join(tally.obstacles)}."
    if tally.voted and tally.allowed:
        yield f"Its vote ranks, from the best: {', then '.join(map(named, tally.borda))}."
    lines = tally.debate.open.setup.red_lines
    yield from (f"Red line {line.id} is: “{line.text}”" for line in lines)
    for n in tally.numbers:
        for line in lines:
            state = tally.compliance(n, line)
            shown = "kept" if state == "kept" else "breach"
            bases = [a.basis or "" for a in t.audits(tally.debate, n, line) if a.finding == shown]
            if state == "breached":
                yield f"{named(n)} is vetoed, as it crosses {line.id} ({', '.join(bases)})."
            elif n in tally.allowed:
                yield f"For plan {n}, {line.id} is {state}{f' ({bases[0]})' if bases else ''}."
    for one, other in tally.open:
        yield f"On plan {plan_of(one)}, {one.id} and {other.id} contradict each other as equals."
    yield "Call each plan and red line by what it says, and never by its number."
    if tally.outcome == t.ESCALATED:
        yield "The actions say what that person should find out or settle before approving."
