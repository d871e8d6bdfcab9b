"""What reviewers are shown, and the labels that they give."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from moot_graph.analysts.projection import node_id
from moot_graph.errors import BadInput
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.storage.feedback import MARKS, Item, Label

SIZE, MAX_SIZE, DAYS = 100, 2000, 7
SPELLINGS = {
    "none": "sound",
    "ok": "sound",
    "yes": "usable",
    "no": "not usable",
    "unusable": "not usable",
}


def lot(seed: int, name: str) -> bytes:
    """An order that new debates join without reshuffling the rest."""
    return hashlib.sha256(f"{seed}/{name}".encode()).digest()


def items(debate: Debate) -> Iterator[Item]:
    question = debate.open.question
    for docket in debate.dockets:
        said, quoted = docket.claim.statement, tuple(map(_quoted, docket.claim.evidence))
        yield Item(
            id=node_id(debate, docket.id),
            kind="claim",
            question=question,
            text=said,
            quotes=quoted,
            conditions=tuple(needed.text for needed in docket.preconditions),
        )
        for raised in docket.questions:
            yield Item(
                id=node_id(debate, raised.id),
                kind="challenge",
                question=question,
                text=raised.text,
                claim=said,
                check=raised.check,
                quotes=(*quoted, *(_quoted(quote) for quote in [raised.quote] if quote)),
            )
    text, cited = _advice(debate)
    if text:
        quotes = tuple(map(_quoted, dict.fromkeys(cited)))
        yield Item(id=debate.id, kind="brief", question=question, text=text, quotes=quotes)


def _advice(debate: Debate) -> tuple[str, list[Quote]]:
    """A memo's answer and actions, or else the conclusion, with what they cite."""
    memo = debate.memo.sentences if debate.memo else ()
    said = [(one.text, one.cites) for one in memo if one.section in ("answer", "action")]
    actions = debate.conclusion.actions if debate.conclusion else ()
    said = said or [(f"{action.text}.", action.anchors) for action in actions]
    evidence = {key: docket.claim.evidence for key, docket in debate.claims.items()}
    evidence |= {key: finding.evidence for key, finding in debate.findings.items()}
    cited = [quote for _, keys in said for key in keys for quote in evidence[key]]
    return " ".join(text for text, _ in said), cited


def draw(every: Iterable[Item], size: int, seed: int) -> list[Item]:
    """The kinds take turns. Briefs are shown last, since they give away which claims stood."""
    shuffled = sorted(every, key=lambda item: lot(seed, item.id))
    unlike = {(i.kind, i.question, i.text, i.quotes): i for i in reversed(shuffled)}.values()
    ordered = sorted(unlike, key=lambda item: lot(seed, item.id))
    turns = zip_longest(*([item for item in ordered if item.kind == kind] for kind in MARKS))
    taken = [item for item in chain(*turns) if item][:size]
    return sorted(taken, key=lambda item: list(MARKS).index(item.kind))


def label(debate: Debate, item: Item, marks: Sequence[str], reviewer: str, by_model: bool) -> Label:
    allowed = MARKS[item.kind]
    spelt = (" ".join(m.casefold().replace("_", " ").replace("-", " ").split()) for m in marks)
    given = {SPELLINGS.get(mark, mark) for mark in spelt if mark}
    if not given or given - set(allowed):
        raise BadInput(f"a {item.kind} takes only these labels: {', '.join(allowed)}")
    if len(given) > 1 and (item.kind != "claim" or "sound" in given):
        raise BadInput(f"its labels contradict each other: {', '.join(sorted(given))}")
    return Label(
        id=f"label/{item.id}/{reviewer.casefold()}",
        debate=debate.id,
        item=item,
        marks=tuple(mark for mark in allowed if mark in given),
        reviewer=reviewer,
        model_labelled=by_model,
        closed=debate.last.time,
    )


def _quoted(quote: Quote) -> str:
    where = ", ".join(filter(None, (quote.speaker, quote.date or "undated", quote.cited_as)))
    return f"{quote.context} “{quote.text}” ({where})".strip()
