"""The other side's four checks of a claim, in two layers, and the author's response."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import networkx

from moot_graph.moves import Challenge, Check, Cleared, Failure, Response, Retrieval
from moot_graph.moves.corrections import Triage
from moot_graph.moves.payload import Hit
from moot_graph.quote import STALE_BELOW, Quote
from moot_graph.state import Debate, Docket
from moot_knowledge.language.tone import objection
from moot_knowledge.models import heads
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import (
    filtered,
    judgments,
    opening,
    preconditions,
    rulings,
    views,
)
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.referee import YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Look, Step

if TYPE_CHECKING:
    from moot_knowledge.library import Library

Phase = Callable[[Debate, Docket], Iterator[Step]]
# Offered every objection at once, a small model calls any passage a contradiction.
CASE_OPTIONS = {
    "concession": ("Another", "Limit", "Unrelated"),
    "coincidence": ("Yes", "No"),
    "cause": ("Same", "Another"),
    "contrary": ("Agree", "Contradict", "Unrelated"),
}
CASE_GROUNDS = {
    "Contradict": "contradiction",
    "Another": "confounder",
    "Yes": "confounder",
    "Limit": "limit",
}
LOGIC_OPTIONS = ("Repeat", "Generalize", "Reverse")
# An objection needs this share of the answers. Small models object to most things a little.
OBJECTION_SHARE = 0.5


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    """As far as the checks that the debate asks of an anchor."""
    checks = debate.open.checks
    later: dict[Check, list[Phase]] = {
        "case": [_precedents, _case, timeliness],
        "preconditions": [preconditions.steps, _preconditions],
        "logic": [_logic],
    }
    if debate.open.heads:
        yield Look(f"{docket.id}/triage", docket.examiner, partial(_triage, docket))
    # The likeliest to tell goes first, since a claim that falls needs no further check.
    triage = debate.move(f"{docket.id}/triage", Triage)
    order = sorted(later, key=lambda check: -triage.chances.get(check, 0) if triage else 0)
    asked = (phase for check in order if check in checks for phase in later[check])
    for phase in (judgments.steps, _source, *asked):
        for step in phase(debate, docket):
            yield step
            move = debate.turns[step.key].move
            if isinstance(move, Challenge):
                for ruled in rulings.steps(debate, docket, move):
                    yield ruled
                    move = debate.turns[ruled.key].move
            if isinstance(move, Failure) and not move.passage:
                return  # a role that failed to answer has approved nothing
            if move in docket.upheld:
                yield from _respond(debate, docket)
                return
        if docket.answer("bearing") == "beside":
            return


def challenge(
    docket: Docket, name: str, check: Check, ground: str, text: str, **more: Any
) -> Challenge:
    key = f"{docket.id}-{name}"
    return Challenge(id=key, target=docket.id, check=check, ground=ground, text=text, **more)


def objected(
    debate: Debate, docket: Docket, name: str, quote: Quote, role: str, said: str
) -> Iterator[Step]:
    """An objection most often denies a claim, so that is asked first, whatever the wording."""
    for n, kind in enumerate(dict.fromkeys(("contrary", objection(docket.quote, quote)))):
        yield (step := _against(debate, docket, name + "b" * n, quote, role, kind, said))
        if not debate.move(step.key, Cleared):
            return


def _against(
    debate: Debate, docket: Docket, name: str, quote: Quote, role: str, kind: str, said: str | None
) -> Choose:
    """Whether a passage tells against the claim. `said` is the objection that led to it."""

    def read(answer: Answer) -> Challenge | Cleared:
        ground = CASE_GROUNDS.get(answer.word)
        if ground and answer.is_sure(answer.word, OBJECTION_SHARE):
            text = rulings.OBJECTIONS[ground]
            return challenge(docket, name, "case", ground, text, quote=quote, objection=said)
        return Cleared(claim=docket.id, check="case", note=f"no objection in {quote.id}")

    slots = {"kind": kind, "objection": said, "other": views.other(quote)}
    view = views.about(debate, docket, "hearing/case", **slots)
    # A person's objection is never passed over.
    lost = None if said else quote
    return Choose(f"{docket.id}/{name}", role, view, CASE_OPTIONS[kind], read, lost)


async def _triage(docket: Docket, library: "Library") -> Triage:
    [vector] = await library.embed([docket.claim.statement])
    used = await heads.in_use(library.store, library.embedder)
    return Triage(claim=docket.id, chances={head.name: heads.chance(head, vector) for head in used})


def _precedents(debate: Debate, docket: Docket) -> Iterator[Step]:
    for n, earlier in enumerate(debate.open.precedents, 1):
        alike = earlier.against.text == docket.quote.text
        if (
            alike or wording.repeats(earlier.against, docket.quote)
        ) and earlier.quote != docket.quote:
            yield from objected(
                debate, docket, f"earlier{n}", earlier.quote, docket.examiner, earlier.text
            )


def _source(debate: Debate, docket: Docket) -> Iterator[Step]:
    """Does the source say that, for that scope?"""
    said = docket.claim.statement
    flaws = list(wording.flaws(said, docket.quote, debate.open.question, views.vocabulary(debate)))
    if docket.answer("support") == "no":
        flaws.append(wording.Flaw("unsupported", "its quote does not support it"))
    if docket.kind == "opinion":
        flaws.append(wording.Flaw("opinion", "it rests on an opinion alone"))
    move: Challenge | Cleared = Cleared(claim=docket.id, check="source")
    if flaws:
        move = challenge(docket, "source", "source", flaws[0].ground, "; ".join(map(str, flaws)))
    yield Decide(f"{docket.id}/source", docket.examiner, move)


def _case(debate: Debate, docket: Docket) -> Iterator[Step]:
    """Is there another cause, a later outcome or a contrary finding?"""
    rules, key = debate.open.rules, f"{docket.id}/objections"

    async def look(library: "Library") -> Retrieval:
        # Sharing a proposal's own words does not make two sentences speak of one outcome.
        term = opening.leads_of(debate).subject
        subject = term and f"{term} {Motion.of(debate).proposal}"
        found = await library.objections(
            docket.quote, subject, rules.relevance_floor, rules.shortlist
        )
        if (prior := docket.claim.prior) and (known := prior.objection):
            found = (Hit(quote=known, score=1), *(h for h in found if h.quote.text != known.text))
        return Retrieval(purpose="objections", query=docket.quote.text, hits=found)

    yield Look(key, docket.examiner, look)
    hits = opening.hits(debate, key)
    for n, hit in enumerate(hits, 1):
        kind = objection(docket.quote, hit.quote)
        yield _against(debate, docket, f"case{n}", hit.quote, docket.examiner, kind, None)
    asked = (debate.turns[f"{docket.id}/case{n}"].move for n in range(1, len(hits) + 1))
    if all(map(filtered.passage, asked)):
        note = f"no related sentence {'could be read' if hits else 'was found'}"
        nothing = Cleared(claim=docket.id, check="case", note=note)
        yield Decide(f"{docket.id}/case", docket.examiner, nothing)


def timeliness(debate: Debate, docket: Docket) -> Iterator[Step]:
    freshness = docket.quote.freshness(debate.open.as_of)
    if freshness is not None and freshness < STALE_BELOW:
        text = f"its source dates from {docket.quote.year}"
        move = challenge(docket, "age", "timeliness", "stale", text)
        yield Decide(f"{docket.id}/age", docket.examiner, move)


def _preconditions(debate: Debate, docket: Docket) -> Iterator[Step]:
    """Suppose each is false. One that the author already calls essential needs no asking."""
    cleared = Cleared(claim=docket.id, check="preconditions")

    def read(n: int, text: str, answer: Answer) -> Challenge | Cleared:
        if answer.word == "Yes":
            return cleared
        said = f"it fails without this precondition: {text}"
        return challenge(docket, f"if{n}", "preconditions", "condition", said, preconditions=(n,))

    stated = docket.detail.preconditions if docket.detail else ()
    for n, precondition in enumerate(stated):
        if not precondition.essential:
            view = views.about(debate, docket, "hearing/stress", precondition=precondition.text)
            reader = partial(read, n, precondition.text)
            yield Choose(f"{docket.id}/if{n}", docket.examiner, view, YES_NO, reader)
    if all(precondition.essential for precondition in stated):
        yield Decide(f"{docket.id}/if", docket.examiner, cleared)


def _logic(debate: Debate, docket: Docket) -> Iterator[Step]:
    """The model names the inference's form. Code finds the fallacies."""
    key = f"{docket.id}/logic"
    premises = networkx.DiGraph(list(debate.depends))
    if any(docket.id in cycle for cycle in networkx.simple_cycles(premises)):
        move = challenge(docket, "logic", "logic", "circular", rulings.OBJECTIONS["circular"])
        yield Decide(key, docket.examiner, move)

    def read(answer: Answer) -> Challenge | Cleared:
        if answer.is_sure("Reverse", OBJECTION_SHARE):
            return challenge(docket, "logic", "logic", "converse", rulings.OBJECTIONS["converse"])
        return Cleared(claim=docket.id, check="logic", note=answer.word.lower())

    view = views.about(debate, docket, "hearing/logic")
    yield Choose(key, docket.examiner, view, LOGIC_OPTIONS, read)


def _respond(debate: Debate, docket: Docket) -> Iterator[Step]:
    rules, key = debate.open.rules, f"{docket.id}/response"
    options = ["Concede"]
    if not docket.upheld[0].rejects:
        options.append("Hold")
    if len(debate.lineage(docket.id)) <= rules.revisions and docket.claim.round + 2 <= rules.rounds:
        options.append("Revise")

    def read(answer: Answer) -> Response:
        return Response.model_validate({"claim": docket.id, "position": answer.word.lower()})

    if len(options) == 1:
        yield Decide(key, docket.author, read(Answer(options[0], None)))
    slots = {"reason": docket.upheld[0].reason, "options": views.listed(options)}
    view = views.about(debate, docket, "hearing/respond", **slots)
    yield Choose(key, docket.author, view, options, read)
