"""Code's proof of a memo's sentences, and the moves that close it. Both depths end here."""

from collections.abc import Iterator, Mapping, Sequence

from moot_graph.moves import Action, Conclusion
from moot_graph.moves.findings import Finding
from moot_graph.moves.memo import Memo, Section, Sentence
from moot_graph.moves.rules import VERBS
from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_graph.weighing import Weighing, weigh
from moot_orchestrator.hearing import findings
from moot_orchestrator.steps import Decide

KEY = "memo/"  # starts the key of every step from the first draft on
SYNTHESIZER = "synthesizer"
INFERENCES = 1 / 5
SECTIONS: tuple[Section, ...] = ("answer", "action", "issue", "against", "change", "gap")
TOO_MANY = "only one sentence in five may be an inference"


def citable(debate: Debate, weighing: Weighing) -> dict[str, list[Finding]]:
    """By each id that a sentence may cite, the findings behind it."""
    usable = (w for w in weighing.findings.values() if w.status in ("stands", "context"))
    found = {one.finding.id: [one.finding] for one in usable}
    for key, claim in standings(debate).items():
        if claim.status == "anchor" and claim.docket.claim.findings:
            found[key] = findings.of_claim(debate, claim.docket.claim)
    return found


def behind(sentence: Sentence, known: Mapping[str, list[Finding]]) -> list[Finding]:
    return list({one.id: one for key in sentence.cites for one in known.get(key, ())}.values())


def proof(debate: Debate, sentences: Sequence[Sentence]) -> dict[str, str | None]:
    """By its id, what code holds against each sentence."""
    known = citable(debate, weigh(debate))
    return {sentence.id: _fault(debate, sentence, known) for sentence in sentences}


def _fault(debate: Debate, sentence: Sentence, known: Mapping[str, list[Finding]]) -> str | None:
    if sentence.section == "gap":
        return findings.fault(debate, sentence.text, debate.found)
    if not sentence.cites:
        return "it cites nothing"
    if unknown := [key for key in sentence.cites if key not in known]:
        return f"{unknown[0]} is not a finding or a claim that stands"
    verbs = debate.open.rules.verbs
    if (
        sentence.lead
        and verbs != VERBS
        and sentence.lead.casefold() not in map(str.casefold, verbs)
    ):
        return f"an action must start with one of: {', '.join(verbs)}"
    return findings.fault(debate, sentence.text, behind(sentence, known))


def excess(sentences: Sequence[Sentence]) -> list[str]:
    """The inferences that are too many, from the end of the page."""
    cited = [one for one in sentences if one.section != "gap"]
    inferred = [one.id for one in in_order(cited) if one.inference]
    allowed = int((len(cited) - len(inferred)) * INFERENCES / (1 - INFERENCES) + 1e-9)
    return inferred[allowed:]


def in_order(sentences: Sequence[Sentence]) -> list[Sentence]:
    return sorted(sentences, key=lambda sentence: SECTIONS.index(sentence.section))


def close(debate: Debate, passed: Sequence[Sentence], dropped: int) -> Iterator[Decide]:
    """`passed` have been through every check but the count of inferences."""
    too_many = excess(passed)
    kept = in_order([one for one in passed if one.id not in too_many])
    memo = Memo(sentences=tuple(kept), dropped=dropped + len(too_many))
    yield Decide(f"{KEY}final", SYNTHESIZER, memo)
    if f"{KEY}actions" not in debate.turns and (actions := tuple(_actions(debate, kept))):
        yield Decide(f"{KEY}actions", SYNTHESIZER, Conclusion(actions=actions))


def _actions(debate: Debate, sentences: Sequence[Sentence]) -> Iterator[Action]:
    weighing = weigh(debate)
    known = citable(debate, weighing)
    standing = [one for one in weighing.findings.values() if one.status == "stands" and one.claim]
    for sentence in (one for one in sentences if one.section == "action"):
        cited = {finding.id for finding in behind(sentence, known)}
        # One that cites only context follows from the answer, and so rests on what that does.
        own = [one for one in standing if one.finding.id in cited]
        own = own or sorted(standing, key=lambda one: -one.weight)[:1]
        if claims := tuple(dict.fromkeys(str(one.claim) for one in own)):
            verb = (sentence.lead or sentence.text.split()[0]).casefold()
            yield Action(verb=verb, text=sentence.text.rstrip(".。"), anchors=claims)
