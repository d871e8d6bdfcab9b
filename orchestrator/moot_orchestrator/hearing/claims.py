"""From a sentence to a claim: which side it is on, and the wording that may stand for it."""

from collections.abc import Iterator

from moot_graph.moves import Move, Screening
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.language.detection import language_of
from moot_knowledge.proof import wording
from moot_orchestrator import referee
from moot_orchestrator.hearing import opening, views
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.referee import YES_NO
from moot_orchestrator.steps import Answer, Choose, Refused


def screen(debate: Debate, key: str, role: str, quote: Quote) -> Iterator[Choose]:
    def read(answer: Answer) -> Screening:
        bearing, strength = referee.side(debate, quote, answer)
        return Screening(quote=quote.id, bearing=bearing, confidence=strength)

    view = views.view(debate, "hearing/screen", quote=quote.text, **referee.side_slots(debate))
    yield Choose(key, role, view, referee.side_words(debate), read, quote)

    def confirm(answer: Answer) -> Move:
        beside = Screening(quote=quote.id, bearing="beside")
        return debate.turns[key].move if answer.word == "Yes" else beside

    # Both models give almost any sentence a side, even one about something else.
    if missing := Motion.of(debate).unmentioned(quote.text, opening.leads_of(debate).subject):
        view = views.view(debate, "hearing/subject", quote=quote.text, subject=missing)
        yield Choose(f"{key}/subject", role, view, YES_NO, confirm, quote)


def worded(debate: Debate, draft: str, quote: Quote) -> tuple[str, wording.Flaw | None]:
    """The claim, and the flaw for which the quote's own words replaced the draft."""
    statement, verbatim = " ".join(draft.split()), " ".join(quote.text.split())
    if len(statement) < 4:
        raise Refused("the claim is empty")
    question = debate.open.question
    # Code can check only English wording, so elsewhere the quote is always the claim.
    if {language_of(quote.text), language_of(question)} != {"en"}:
        return verbatim, None
    flaw = next(wording.flaws(statement, quote, question, views.vocabulary(debate)), None)
    flaw = flaw or wording.rearranged(statement, quote.text)
    if quote.second_hand and not flaw and statement != quote.text:
        flaw = wording.Flaw("speaker", "it rewords what its source only passes on")
    # Told of a flaw, a small model repeats it, and good evidence would fall for its wording.
    # So a quote that stands alone becomes the claim. Any other flaw is the examiner's to find.
    if flaw and not wording.LEANS_ON_CONTEXT.match(quote.text):
        return verbatim, flaw
    return statement, None
