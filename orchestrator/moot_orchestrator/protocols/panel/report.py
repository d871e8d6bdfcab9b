"""A panel's brief: who took part, what they agree on, and where they still differ."""

from collections import Counter
from collections.abc import Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import FollowUp, Rebuttal, Reflection
from moot_graph.state import Debate, opposite
from moot_graph.state import seat as seat_of
from moot_graph.verdict import LOSER, Verdict
from moot_orchestrator.hearing import end_conditions, phrases
from moot_orchestrator.protocol import INTERRUPTED
from moot_orchestrator.protocols.panel import scores
from moot_orchestrator.protocols.panel.seats import Seat, seats
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief, Entry
from moot_orchestrator.report.plain_text import counted


def report(debate: Debate) -> Brief:
    last, every = scores.rounds_heard(debate), seats(debate)
    rounds = range(1, last + 1)
    ended = (last and scores.ended_by(debate, last)) or end_conditions.cut_short(debate, False)
    sections = {
        "Participants": (_participant(seat, last) for seat in every),
        "Agreements": _points(debate, last, disputed=False),
        "Disagreements": (*_split(debate, last), *_points(debate, last, disputed=True)),
        "Concessions, in the personas' own words": _concessions(debate),
        "Open questions, in the personas' own words": _questions(debate, last),
    }
    details = {
        "mode": debate.open.setup.mode,
        "personas": [seat.persona.model_dump() for seat in every],
        "confidence": {seat.name: [seat.confidence(n) for n in rounds] for seat in every},
        "scores": {seat.name: [scores.scores(seat, n) for n in rounds] for seat in every},
    }
    brief = builder.write(debate, ended or INTERRUPTED)
    brief = builder.warned(brief, _outnumbered(debate, last, brief.verdict))
    return builder.with_sections(brief, sections, details=details)


def _outnumbered(debate: Debate, last: int, verdict: Verdict | None) -> Iterator[str]:
    """A verdict may only reflect who had the floor."""
    arguing = [seat for seat in seats(debate) if not seat.only_asks]
    turns = Counter(seat.side(n) for seat in arguing for n in range(1, last + 1))
    if (
        last
        and verdict
        and (lost := LOSER.get(verdict))
        and turns[opposite(lost)] >= 2 * turns[lost]
    ):
        yield (
            f"The “{lost}” side had {turns[lost]} of {counted(turns.total(), 'turn')} to make "
            "a claim, so evidence for it may be unheard. In a triad, the sides take turns."
        )


def _participant(seat: Seat, last: int) -> Entry:
    rounds, text = range(1, last + 1), seat.persona.outlook
    if last:
        held = ", ".join(
            "none" if (c := seat.confidence(n)) is None else f"{c:.0%}" for n in rounds
        )
        totals = ", ".join(f"{scores.scores(seat, n)['total']:.2f}" for n in rounds)
        text += f" Confidence in the motion by round: {held}. Scores: {totals}."
    return Entry(lead=f"{seat.name.capitalize()}.", text=text)


def _points(debate: Debate, last: int, disputed: bool) -> Iterator[Entry]:
    """A point is agreed when its opponent has found no passage to set against it."""
    for docket in scores.anchors(debate, last):
        against = [d.challenge.quote for d in docket.caveats if d.challenge.quote]
        if bool(against) == disputed:
            quote, opponent = docket.quote, seat_of(docket.examiner)[1]
            said = ", ".join(map(str, filter(None, (quote.speaker, quote.year, quote.cited_as))))
            text = f"“{quote.text}” ({said})."
            text += "".join(f" The {opponent} answers: “{q.text}” ({q.cited_as})." for q in against)
            kind = ", ".join(filter(None, (docket.kind, docket.claim.tag)))
            lead = (
                f"{str(docket.side).capitalize()}, from the {seat_of(docket.author)[1]} ({kind})."
            )
            yield Entry(lead=lead, text=text, node=node_id(debate, docket.id))


def _split(debate: Debate, last: int) -> Iterator[Entry]:
    if last and not scores.agreed(debate, last):
        held = {s.name: c for s in seats(debate) if (c := s.confidence(last)) is not None}
        camps = {
            "For": [name for name, c in held.items() if c > 0.5],
            "Against": [name for name, c in held.items() if c < 0.5],
            "Undecided": [name for name, c in held.items() if c == 0.5],
        }
        text = " ".join(f"{camp}: {', '.join(names)}." for camp, names in camps.items() if names)
        yield Entry(lead="On the motion.", text=text)


def _concessions(debate: Debate) -> Iterator[Entry]:
    for docket in debate.dockets:
        who, node = seat_of(docket.examiner)[1].capitalize(), node_id(debate, docket.id)
        if answer := debate.move(f"{docket.id}/rebuttal", Rebuttal):
            text = f"“{answer.concession}”" + (f", but “{answer.doubt}”." if answer.doubt else ".")
            lead = f"Round {docket.claim.round}, {who}, to the {seat_of(docket.author)[1]}:"
            yield Entry(lead=lead, text=text, node=node)
        if docket.response == "concede" and docket.upheld:
            lead = f"Round {docket.claim.round}, {seat_of(docket.author)[1].capitalize()}:"
            yield Entry(
                lead=lead, text=f"gave up its claim, as {docket.upheld[0].reason}.", node=node
            )


def _questions(debate: Debate, last: int) -> Iterator[Entry]:
    answered = {docket.claim.round for docket in scores.anchors(debate, last)}
    for seat in seats(debate):
        for n in range(1, last + 1):
            if asked := debate.move(seat.key(n, "ask"), FollowUp):
                state = "" if n in answered else ", unanswered"
                yield Entry(lead=f"Asked in round {n}{state}:", text=asked.question)
        reflected = debate.move(seat.key(last, "reflect"), Reflection)
        if reflected and reflected.would_change:
            lead = f"What would move the {seat.name}:"
            yield Entry(lead=lead, text=phrases.sentence(reflected.would_change))
