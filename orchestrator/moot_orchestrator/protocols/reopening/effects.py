"""What an objection has changed, or why it has changed nothing."""

from collections.abc import Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.moves import Challenge
from moot_graph.moves.corrections import Precedent
from moot_graph.quote import Quote
from moot_graph.standing import standing
from moot_graph.state import Debate, Dispute, Docket
from moot_graph.weighing import weigh
from moot_orchestrator.hearing import stages
from moot_orchestrator.protocols.reopening import case
from moot_orchestrator.report.brief import Brief, Entry, Section

NEAREST = 2  # sentences that are shown for an objection that nothing bears out


def precedents(debate: Debate) -> Iterator[Precedent]:
    """Each objection that told in it, by a challenge or by an anchor for the other side."""
    told: list[tuple[str, Quote, Quote]] = []
    for docket in debate.dockets:
        for one in (d.challenge for d in docket.disputes if d.upheld or d in docket.caveats):
            if one.objection and one.quote:
                told += [(one.objection, q, one.quote) for q in _concerned(debate, docket, one)]
    for n, objection in enumerate(debate.objections, 1):
        named = [debate.claims[claim] for claim in objection.claims]
        for new in _anchors(debate, n):
            told += [
                (objection.text, old.quote, new.quote) for old in named if old.side != new.side
            ]
    for text, against, quote in dict.fromkeys(told):
        yield Precedent(debate=debate.id, text=text, against=against, quote=quote)


def told(debate: Debate, brief: Brief) -> Brief:
    objection, earlier = debate.objections[-1], case.before(debate)
    changes = list(_changes(earlier, debate))
    who = f"{objection.by} objected" if objection.by else "Objection"
    entries = [Entry(lead=f"{who} to {objection.node}:", text=f"“{objection.text}”"), *changes]
    if anew := debate.turns[f"objection/{len(debate.objections)}"].seq == 1:
        text = "An earlier release wrote that brief, so its question was first argued again."
        entries.insert(1, Entry(text=text))
    if count := case.read_in_part(debate):
        text = (
            f"Only the {count} sentences nearest to it were read of the document that it brought."
        )
        entries.append(Entry(text=text))
    if debate.finished and not changes:
        lead = "It changed nothing." if anew else "Nothing changed."
        entries.append(Entry(lead=lead, text=_why_not(earlier, debate)))
    if changes or brief.verdict != objection.verdict:
        entries += _outcome(earlier, debate, brief)
    heard = debate.finished or debate.status == "suspended"
    upheld = bool(changes) if heard else None
    outcome = objection.model_dump(include={"node", "text", "by"}) | {"upheld": upheld}
    sections = [Section(heading="The objection", entries=entries), *brief.sections]
    return brief.model_copy(
        update={"sections": sections, "details": brief.details | {"objection": outcome}}
    )


def _outcome(earlier: Debate, debate: Debate, brief: Brief) -> Iterator[Entry]:
    objection, was = debate.objections[-1], weigh(earlier)
    if not debate.finished:
        yield Entry(lead="The verdict", text=f"was {objection.verdict}, and is open again.")
        return
    same = brief.verdict == objection.verdict
    yield Entry(lead="The verdict", text=f"{'is still' if same else 'was'} {objection.verdict}.")
    if was.choice and brief.options and was.choice.text != brief.choice:
        yield Entry(lead="The choice", text=f"was {was.choice.text}.")
    elif same and brief.certainty and was.certainty not in (None, brief.certainty):
        yield Entry(lead="The certainty", text=f"was {was.certainty}.")
    if objection.recommendation not in (None, brief.recommendation):
        yield Entry(lead="The recommendation was:", text=str(objection.recommendation))


def _concerned(debate: Debate, docket: Docket, challenge: Challenge) -> list[Quote]:
    own = challenge.findings or docket.claim.findings
    return [debate.findings[key].evidence[0] for key in own] or [docket.quote]


def _anchors(debate: Debate, n: int) -> list[Docket]:
    """From what its `n`th objection brought, in their last wording."""
    made = {claim.id for claim in stages.argued(debate, case.key(debate, "argue/", n))}
    own = (docket for docket in debate.dockets if debate.lineage(docket.id)[-1].id in made)
    return [docket for docket in own if standing(debate, docket.id).status == "anchor"]


def _raised(earlier: Debate, debate: Debate, docket: Docket) -> list[Dispute]:
    """In this hearing, against a claim that was there before it."""
    if debate.lineage(docket.id)[-1].id not in earlier.claims:
        return []
    known = earlier.claims[docket.id].disputes if docket.id in earlier.claims else ()
    return list(docket.disputes[len(known) :])


def _changes(earlier: Debate, debate: Debate) -> Iterator[Entry]:
    weighed = weigh(debate).findings.values()
    for docket in debate.dockets:
        raised, node = _raised(earlier, debate, docket), node_id(debate, docket.id)
        # A passage that had already been set against the claim changes nothing.
        known = {d.challenge.quote for d in docket.caveats if d not in raised}
        caveats = [d for d in raised if d in docket.caveats and d.challenge.quote not in known]
        if upheld := [dispute for dispute in raised if dispute.upheld]:
            left = any(one.claim == docket.id and one.status == "stands" for one in weighed)
            if docket.revised_by:
                now = debate.claims[docket.revised_by].claim.statement
                yield _entry(f"{docket.id} was narrowed.", upheld[0], node, f"It now says: {now}")
            else:
                lead = f"{docket.id} fell{' in part' * left}."
                yield _entry(lead, upheld[0], node, f"It said: {docket.claim.statement}")
        elif raised and docket.response == "concede":
            said = f"It said: {docket.claim.statement}"
            yield _entry(f"{docket.id} was withdrawn.", raised[0], node, said)
        else:
            yield from (_entry(f"{docket.id} has a new caveat.", d, node) for d in caveats)
    for docket in _anchors(debate, len(debate.objections)):
        lead, node = f"A new anchor, {docket.side}:", node_id(debate, docket.id)
        yield Entry(lead=lead, text=f"{_quoted(docket.quote)}.", node=node)


def _entry(lead: str, dispute: Dispute, node: str, said: str = "") -> Entry:
    quote, ruling = dispute.challenge.quote, dispute.ruling
    parts = [said, f"Against it: {_quoted(quote)}" if quote else ""]
    parts += [f"The ruling: {ruling.reason}"] if ruling else []
    return Entry(lead=lead, text=" ".join(f"{p.rstrip('.')}." for p in parts if p), node=node)


def _quoted(quote: Quote) -> str:
    return f"“{quote.text}” ({quote.document})"


def _why_not(earlier: Debate, debate: Debate) -> str:
    if len(debate.failures) > len(earlier.failures):
        return "A role failed to answer, so it has not been heard to the end."
    raised = [d for docket in debate.dockets for d in _raised(earlier, debate, docket)]
    if reasons := dict.fromkeys(d.ruling.reason.rstrip(".") for d in raised if d.ruling):
        return f"The referee heard it, and ruled: {'; '.join(reasons)}."
    if not case.targets(earlier):
        return "The brief does not rest on what it objects to."
    read = "; ".join(map(_quoted, case.quotes(debate)[:NEAREST]))
    return "No sentence bears it out against the claim." + f" The nearest: {read}." * bool(read)
