"""A panel's brief: who took part, what they agree on, and where they still differ."""

from collections.abc import Iterable, Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import FollowUp, Rebuttal
from moot_graph.state import Debate, Docket
from moot_graph.state import seat as seat_of
from moot_graph.weighing import frame_of, weigh
from moot_orchestrator.hearing import end_conditions
from moot_orchestrator.protocol import INTERRUPTED
from moot_orchestrator.protocols.panel import ending, points, scores
from moot_orchestrator.protocols.panel.seats import Seat, seats
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief, Entry
from moot_orchestrator.report.translations import Wording

LISTED = 4  # claims under a heading
COUNTS, APART = 0.5, 0.5  # the weight at which a claim counts, and the gap at which two differ
SAY = Wording()


def report(debate: Debate) -> Brief:
    last, every = ending.rounds_heard(debate), seats(debate)
    rounds, weights = range(1, last + 1), weigh(debate).weight_of_claims
    ended = (last and ending.ended_by(debate, last)) or end_conditions.cut_short(debate, False)
    held = sorted(points.standing(debate, last), key=lambda one: -weights.get(one.id, 0))
    given = {seat.name: seat.appraisals() for seat in every}
    appraised = [(d, {name: own[d.id] for name, own in given.items() if d.id in own}) for d in held]
    sections = {"Participants": (_participant(seat, last) for seat in every)}
    annexes = {
        "Agreements": _agreements(debate, appraised),
        "Disagreements": (*_split(debate, last), *_disagreements(debate, appraised)),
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
    return builder.with_sections(brief, sections, annexes, details=details)


def _entry(debate: Debate, lead: str, text: str, claims: Iterable[str]) -> Entry:
    cites = [node_id(debate, key) for key in claims]
    return Entry(lead=lead, text=text, node=cites[0] if cites else None, cites=cites)


def _subject(seat: Seat, round_: int) -> str:
    said = seat.reflection(round_)
    named = (one.text for one in frame_of(seat.debate).options if said and one.id == said.option)
    return next((f"“{text.rstrip('.')}”" for text in named), "the motion")


def _confidence(seat: Seat, last: int) -> str | None:
    """Where it ended, and where it began if that was about the same thing."""
    if not (said := seat.reflection(last)):
        return None
    about = f"in {_subject(seat, last)}" if said.option else "that the answer is yes"
    first = seat.reflection(1)
    if first and first.option == said.option and first.confidence != said.confidence:
        about += f", from {first.confidence:.0%} after the first round"
    return f"It is {said.confidence:.0%} confident {about}"


def _participant(seat: Seat, last: int) -> Entry:
    parts, said = [_confidence(seat, last) or seat.persona.outlook], seat.reflection(last)
    if said and said.reason:
        parts.append(f"“{said.reason}”")
    elif said and said.claims:
        parts.append(f"What counts most: {seat.debate.claims[said.claims[0]].claim.statement}")
    lead = f"The {seat.name}."
    return _entry(seat.debate, lead, SAY.prose(parts), said.claims if said else ())


def _point(debate: Debate, docket: Docket, more: str = "") -> Entry:
    named = (one.text for one in frame_of(debate).options if one.id == docket.claim.option)
    side = " ".join([str(docket.side).capitalize(), *(f"“{text.rstrip('.')}”" for text in named)])
    tag = f" ({docket.claim.tag})" if docket.claim.tag else ""
    lead = f"{side}, from the {seat_of(docket.author)[1]}{tag}."
    return _entry(debate, lead, SAY.prose([docket.claim.statement, more]), [docket.id])


def _agreements(debate: Debate, held: list[tuple[Docket, dict[str, float]]]) -> list[Entry]:
    """The claims that count with every persona."""
    everyone = len(seats(debate))
    agreed = [(d, own) for d, own in held if sum(w >= COUNTS for w in own.values()) == everyone]
    agreed.sort(key=lambda pair: -sum(pair[1].values()))
    return [_point(debate, docket) for docket, _ in agreed[:LISTED]]


def _disagreements(debate: Debate, held: list[tuple[Docket, dict[str, float]]]) -> list[Entry]:
    def who(own: dict[str, float], counts: bool) -> str:
        return SAY.listed(f"the {name}" for name, w in own.items() if (w >= COUNTS) == counts)

    split = (
        _point(
            debate, docket, f"It counts with {who(own, True)}, and little with {who(own, False)}"
        )
        for docket, own in held
        if own and (least := min(own.values())) < COUNTS and max(own.values()) - least >= APART
    )
    return list(split)[:LISTED]


def _split(debate: Debate, last: int) -> Iterator[Entry]:
    every = seats(debate)
    held = {seat.name: c for seat in every if (c := seat.confidence(last)) is not None}
    camps = {
        "For": [name for name, c in held.items() if c > 0.5],
        "Against": [name for name, c in held.items() if c < 0.5],
        "Undecided": [name for name, c in held.items() if c == 0.5],
    }
    if len(said := [f"{camp}: {', '.join(names)}." for camp, names in camps.items() if names]) > 1:
        yield Entry(lead=f"On {_subject(every[0], last)}.", text=" ".join(said))


def _concessions(debate: Debate) -> Iterator[Entry]:
    for answer in debate.moves(Rebuttal):
        docket = debate.claims[answer.claim]
        who, whom = seat_of(docket.examiner)[1].capitalize(), seat_of(docket.author)[1]
        text = f"“{answer.concession}”" + (f", but “{answer.doubt}”." if answer.doubt else ".")
        yield _entry(
            debate, f"Round {docket.claim.round}, {who}, to the {whom}:", text, [docket.id]
        )


def _questions(debate: Debate, last: int) -> Iterator[Entry]:
    answered = {docket.claim.round for docket in points.standing(debate, last)}
    for seat in seats(debate):
        for n in range(1, last + 1):
            if asked := debate.move(seat.key(n, "ask"), FollowUp):
                state = "" if n in answered else ", unanswered"
                yield Entry(lead=f"Asked in round {n}{state}:", text=asked.question)
        if (said := seat.reflection(last)) and said.would_change:
            yield Entry(lead=f"What would move the {seat.name}:", text=SAY.ended(said.would_change))
