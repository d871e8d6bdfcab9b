"""How much was read, and what a reader must know before trusting the answer."""

from collections.abc import Iterator

from moot_graph.moves import Shelf
from moot_graph.moves.findings import Reading, Selection
from moot_graph.moves.memo import Acceptance
from moot_graph.state import Debate
from moot_graph.weighing import Weighing
from moot_orchestrator.report.brief import Coverage
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

UNHEARD = {
    ("for",): "The case for was not heard to the end, so this brief is one-sided.",
    ("against",): "The case against was not heard to the end, so this brief is one-sided.",
    ("for", "against"): "Neither side was heard to the end.",
}
SHOWN = "/context"  # ends the key of what an examiner is shown, which is not read into findings


def measured(debate: Debate, weighing: Weighing) -> Coverage | None:
    """None where the protocol reads no passages."""
    if not (shelves := debate.moves(Shelf)):
        return None
    shelf, fruitful = shelves[-1], set[str]()
    # What an objection or an outside source brought was not on the shelf.
    read = [key for key in _read(debate) if key.partition(":")[0] in shelf.documents]
    documents = {key.partition(":")[0] for key in read}
    for one in weighing.findings.values():
        fruitful.update(quote.document_id for quote in one.finding.evidence)
    passages = max(shelf.passages, len(read))
    whole = any(selection.whole for selection in debate.moves(Selection))
    return Coverage(
        documents=len(shelf.documents),
        documents_read=len(documents),
        passages=passages,
        passages_read=len(read),
        sentences_dropped=debate.memo.dropped if debate.memo else 0,
        estimated=shelf.estimated,
        in_full=whole and len(read) == passages,
        gave_nothing=sorted({shelf.documents[key] for key in documents - fruitful}),
    )


def notices(debate: Debate, weighing: Weighing, say: Wording) -> Iterator[str]:
    if not debate.finished:
        return
    if weighing.unheard:
        yield say(UNHEARD[weighing.unheard])
    if unread := _unread(debate):
        yield say.count(
            unread,
            "The reading was cut short: 1 passage that was chosen went unread.",
            "The reading was cut short: {n} passages that were chosen went unread.",
        )
    for acceptance in debate.moves(Acceptance)[-1:]:
        if not acceptance.answers:
            template = "The referee doubts that this memo answers the question: {reason}"
            yield say(template, reason=say.ended(plain(acceptance.reason)))


def _read(debate: Debate) -> set[str]:
    return {key for reading in debate.moves(Reading) for key in reading.passages}


def _unread(debate: Debate) -> int:
    """A batch of sentences is read as the passages that hold them, whose ids may be others."""
    moves = (turn.moves for key, turn in debate.turns.items() if not key.endswith(SHOWN))
    selections = [move for own in moves for move in own if isinstance(move, Selection)]
    readings = debate.moves(Reading)
    batches = [batch for selection in selections for batch in selection.batches]
    read = _read(debate)
    missed = sorted(len(set(batch) - read) for batch in batches)
    if any(selection.whole for selection in selections) and debate.failures:
        return sum(missed)
    return sum(missed[len(readings) :])
