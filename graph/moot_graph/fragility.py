"""What a verdict rests on, and what would be left of it if one thing fell."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import networkx

from moot_graph.moves import Challenge, Ruling
from moot_graph.quote import Quote
from moot_graph.state import Debate, Dispute, Docket
from moot_graph.verdict import Verdict, verdict
from moot_graph.weighing import weigh

SUPPOSED = "it is supposed to fall"


class Part(NamedTuple):
    kind: Literal[
        "source", "document", "study", "evidence", "finding", "claim", "precondition", "challenge"
    ]
    key: str


class Linchpin(NamedTuple):
    part: Part
    name: str
    verdict: Verdict  # without it
    choice: str | None  # the option that is then recommended


def reliance(debate: Debate) -> "networkx.DiGraph[Part]":
    """An edge runs from each part to what falls with it. Every node has a `name`."""
    graph: networkx.DiGraph[Part] = networkx.DiGraph()
    finding_of: dict[Quote, list[Part]] = defaultdict(list)

    def cite(quote: Quote, user: Part) -> None:
        chain = {
            Part("source", quote.source): quote.source_name,
            Part("document", quote.document): quote.document,
            Part("evidence", quote.id): quote.text,
        }
        graph.add_nodes_from((part, {"name": name}) for part, name in chain.items())
        networkx.add_path(graph, [*chain, user])

    for finding in debate.found:
        graph.add_node(found := Part("finding", finding.id), name=finding.text)
        for quote in finding.evidence:
            cite(quote, found)
            finding_of[quote].append(found)
        if finding.study:
            graph.add_node(study := Part("study", finding.source), name=finding.study)
            graph.add_edge(study, found)
    for docket in debate.claims.values():
        graph.add_node(claim := Part("claim", docket.id), name=docket.claim.statement)
        # A claim with findings falls only with the last of them, which no edge can say.
        for quote in () if docket.claim.findings else docket.claim.evidence:
            cite(quote, claim)
        if docket.claim.findings and docket.claim.revises:
            graph.add_edge(Part("claim", docket.claim.revises), claim)
        for n, precondition in enumerate(docket.preconditions, 1):
            graph.add_node(needed := Part("precondition", f"{docket.id}-P{n}"))
            graph.nodes[needed]["name"] = precondition.text
            if precondition.essential:
                graph.add_edge(needed, claim)
        for challenge in (dispute.challenge for dispute in docket.disputes):
            graph.add_node(raised := Part("challenge", challenge.id), name=challenge.text)
            if challenge.quote:
                cite(challenge.quote, raised)
                rivals = (
                    f for f in finding_of[challenge.quote] if f.key not in docket.claim.findings
                )
                graph.add_edges_from((rival, raised) for rival in rivals)
            if challenge.ground == "contradiction" and f"{docket.id}-age" in _upheld(docket):
                graph.add_edge(raised, Part("challenge", f"{docket.id}-age"))
    graph.add_edges_from((Part("claim", b), Part("claim", a)) for a, b in debate.depends)
    return graph


def without(debate: Debate, graph: "networkx.DiGraph[Part]", parts: Collection[Part]) -> Debate:
    """The state if `parts` fell. A claim that one of them felled is back where it was."""
    fallen = _with_dependents(graph, parts)
    gone = {part.key for part in fallen if part.kind == "finding"}
    made = [docket.claim for docket in debate.claims.values()]
    emptied = [claim for claim in made if claim.findings and gone.issuperset(claim.findings)]
    fallen |= _with_dependents(graph, [Part("claim", claim.id) for claim in emptied])
    claims = {key: _without(debate, docket, fallen) for key, docket in debate.claims.items()}
    # Those of a claim that fell stay, as rejected.
    gone -= {key for docket in claims.values() for key in docket.claim.findings}
    findings = {key: one for key, one in debate.findings.items() if key not in gone}
    return replace(debate, claims=claims, findings=findings, conclusion=None)


def linchpins(debate: Debate) -> Iterator[Linchpin]:
    """Each single source or precondition without which the verdict or the choice is another."""
    graph, standing = reliance(debate), _decided(debate)
    needed = (part for part in graph if part.kind == "precondition" and graph.out_degree(part))
    for part in (*_sources(debate, graph), *needed):
        if (changed := _decided(without(debate, graph, [part]))) != standing:
            yield Linchpin(part, graph.nodes[part]["name"], *changed)


def _decided(debate: Debate) -> tuple[Verdict, str | None]:
    if debate.is_legacy:
        return verdict(debate), None
    weighing = weigh(debate)
    return weighing.verdict, weighing.choice.text if weighing.choice else None


def _sources(debate: Debate, graph: "networkx.DiGraph[Part]") -> list[Part]:
    """The independent ones. Six studies in one journal are six, so a journal is none."""
    if not debate.findings:
        return [part for part in graph if part.kind == "source"]

    def of(quote: Quote) -> Part:
        source = Part("source", quote.source)
        alone = quote.origin or graph.out_degree(source) == 1
        return source if alone else Part("document", quote.document)

    # Background would name a study's document a second time.
    sided = [finding for finding in debate.found if finding.side]
    parts = [Part("study", one.source) if one.study else of(one.evidence[0]) for one in sided]
    read = {finding.evidence[0].document for finding in sided}
    for docket in debate.dockets:
        quotes = (*docket.claim.evidence, *(dispute.challenge.quote for dispute in docket.disputes))
        parts += [of(quote) for quote in quotes if quote and quote.document not in read]
    return list(dict.fromkeys(parts))


def _with_dependents(graph: "networkx.DiGraph[Part]", parts: Collection[Part]) -> set[Part]:
    return set(parts).union(*(networkx.descendants(graph, part) for part in parts))


def _upheld(docket: Docket) -> set[str]:
    return {ruling.challenge for ruling in docket.upheld}


def _without(debate: Debate, docket: Docket, fallen: set[Part]) -> Docket:
    def heard(dispute: Dispute) -> Dispute:
        key = dispute.challenge.id
        if Part("challenge", key) not in fallen:
            return dispute
        return replace(dispute, ruling=Ruling(challenge=key, upheld=False, reason=SUPPOSED))

    had_fallen = bool(docket.upheld)
    docket = replace(docket, disputes=tuple(map(heard, docket.disputes)))
    if Part("claim", docket.id) not in fallen:
        docket = _narrowed(debate, docket, fallen)
        return replace(docket, response=None) if had_fallen and not docket.upheld else docket
    key, cited = f"{docket.id}-supposed", tuple(quote.id for quote in docket.claim.evidence)
    raised = Challenge(id=key, target=docket.id, check="source", ground="supposed", text=SUPPOSED)
    ruling = Ruling(challenge=key, upheld=True, reason=SUPPOSED, rejects=cited)
    felled = Dispute(raised, docket.examiner, debate.last.time, ruling)
    return replace(docket, disputes=(*docket.disputes, felled))


def _narrowed(debate: Debate, docket: Docket, fallen: set[Part]) -> Docket:
    """A claim that rests on three studies loses one finding, not all."""
    left = tuple(key for key in docket.claim.findings if Part("finding", key) not in fallen)
    if left == docket.claim.findings:
        return docket
    quotes = tuple(dict.fromkeys(quote for key in left for quote in debate.findings[key].evidence))
    claim = docket.claim.model_copy(update={"findings": left, "evidence": quotes})
    return replace(docket, claim=claim)
