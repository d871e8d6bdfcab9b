"""From a reader's finding to one that is proved, and from findings to a claim."""

from collections.abc import Iterable, Sequence

from moot_graph.moves import Claim
from moot_graph.moves.findings import Finding, Reading
from moot_graph.moves.payload import Side
from moot_graph.quote import Kind, Quote
from moot_graph.state import Debate, natural
from moot_knowledge.proof.sentence import faults

SIDES: tuple[Side, ...] = ("for", "against")
STRONGEST_FIRST: tuple[Kind, ...] = ("provision", "result", "theory", "forecast", "opinion")
DESCRIPTIONS = ("study", "place", "period", "size")


def flat(text: str) -> str:
    return " ".join(text.split())


def terms(debate: Debate) -> str:
    """The user's own words, which a sentence may use though no source does."""
    setup = debate.open.setup
    lines = (line.text for line in setup.red_lines)
    return " ".join([debate.open.question, *setup.issues, *setup.options, *setup.plans, *lines])


def quotes(findings: Iterable[Finding]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(quote for finding in findings for quote in finding.evidence))


def fault(debate: Debate, text: str, findings: Sequence[Finding]) -> str | None:
    """What code's proof holds against a sentence that cites `findings`, which it may count."""
    counts = {*range(1, len({finding.source for finding in findings}) + 1)}
    if debate.frame and (options := len(debate.frame.options)):
        counts |= {options, options - 1}  # "of the four options", "the other three"
    return "; ".join(faults(text, quotes(findings), known=terms(debate), counts=counts)) or None


def usable(debate: Debate, text: str, findings: Sequence[Finding]) -> str | None:
    """A role's own words, unless they add a figure or a name."""
    return None if fault(debate, text, findings) else flat(text) or None


def proved(finding: Finding, known: str, document: str = "") -> Finding:
    """`known` is the user's words. `document`, what the reader saw, may bear out a description."""
    changes: dict[str, object] = {
        name: None
        for name in DESCRIPTIONS
        if (text := getattr(finding, name))
        if faults(text, finding.evidence) and faults(text, finding.evidence, known=document)
    }
    wrong = faults(finding.text, finding.evidence, known=known)
    if wrong or not finding.text:
        said = flat(finding.evidence[0].text)
        changes |= {"text": said, "draft_fault": "; ".join(wrong) or "it was empty"}
    return finding.model_copy(update=changes)


def read_under(debate: Debate, key: str) -> list[Finding]:
    """Those of the readings whose keys start so, as they are now. Later readings add none."""
    turns = (turn for name, turn in debate.turns.items() if name.startswith(key))
    readings = (move for turn in turns for move in turn.moves if isinstance(move, Reading))
    ids = (finding.id for reading in readings for finding in reading.findings)
    return [debate.findings[one] for one in sorted(ids, key=natural)]


def claim_id(side: Side, n: int) -> str:
    """Of that side's `n`th claim, from 0. The sides number theirs apart, as they argue at once."""
    return f"C{2 * n + SIDES.index(side) + 1}"


def claim_on(
    debate: Debate, key: str, findings: Sequence[Finding], statement: str | None = None
) -> Claim:
    """A statement that fails code's proof gives way to the findings' own words."""
    first, evidence = findings[0], quotes(findings)
    wrong = fault(debate, statement, findings) if statement else None
    own = " ".join(finding.text for finding in findings)
    cited = {quote.id for quote in evidence}
    prior = next((prior for prior in debate.priors if prior.hit.quote.id in cited), None)
    return Claim(
        id=key,
        round=SIDES.index(first.side or "for") + 1,
        statement=flat(statement) if statement and not wrong else own,
        evidence=evidence,
        draft_fault=wrong,
        prior=prior and prior.model_copy(update={"calls": ()}),
        issue=first.issue,
        option=first.option,
        findings=tuple(finding.id for finding in findings),
    )


def of_claim(debate: Debate, claim: Claim) -> list[Finding]:
    return [debate.findings[key] for key in claim.findings]


def kind_of(findings: Iterable[Finding]) -> Kind:
    return min((finding.kind for finding in findings), key=STRONGEST_FIRST.index)
