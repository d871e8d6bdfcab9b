"""A model reads passages, dozens in a call, and says what they show on each issue."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Failure
from moot_graph.moves.findings import MAX_QUOTES, Bearing, Design, Finding, Reading, Selection
from moot_graph.quote import Kind
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import collation, room, selection, views
from moot_orchestrator.hearing.thorough.views import Pages, Reply
from moot_orchestrator.llm.replies import BLOCKED
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Decide, Look, Refused, Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

KEY = "read/"
READER = "referee"


class Found(Reply):
    sentences: list[int]
    issue: str
    shows: str
    bearing: Bearing
    option: str | None
    side: Literal["for", "against", "neither"]
    kind: Kind
    design: Design | None
    study: str | None
    who_where: str | None
    period: str | None
    size: str | None
    flags: list[Literal["no effect", "imprecise", "interested", "second-hand"]]


class Findings(Reply):
    findings: list[Found]


class Compared(Found):
    ranking: list[str]


class Comparisons(Reply):
    findings: list[Compared]


def steps(debate: Debate, whole: bool = True) -> Agenda:
    """Without `whole`, even a folder that fits is searched, as suits one statement."""
    yield Look("select/1", READER, partial(selection.first, debate, whole=whole))
    first = debate.move("select/1", Selection)
    assert first
    yield batches(debate, first, f"{KEY}1/", "F")
    if not first.whole and (found := findings.read_under(debate, f"{KEY}1/")):
        seen = {key for batch in first.batches for key in batch}
        yield Look("select/2", READER, partial(selection.second, debate, findings=found, read=seen))
        second = debate.move("select/2", Selection)
        assert second
        yield batches(debate, second, f"{KEY}2/", "F", len(first.batches) + 1)
    yield from collation.steps(debate, findings.read_under(debate, KEY))


def more(debate: Debate, key: str, prefix: str, sentences: Sequence[str]) -> Agenda:
    async def unread(library: "Library") -> Selection:
        seen = {passage for reading in debate.moves(Reading) for passage in reading.passages}
        new = [one for one in await selection.load(library, sentences) if one.id not in seen]
        runs = room.packed(selection.in_reading_order(new), selection.size, room.for_view(debate))
        return Selection(batches=tuple(tuple(passage.id for passage in run) for run in runs))

    yield Look(f"{key}select", READER, unread)
    chosen = debate.move(f"{key}select", Selection)
    assert chosen
    yield batches(debate, chosen, key, prefix)


def batches(debate: Debate, chosen: Selection, key: str, prefix: str, start: int = 1) -> Together:
    """The findings of batch 3 are named `prefix`3.1, `prefix`3.2 and so on."""
    return Together(
        _batch(debate, f"{key}{n}", f"{prefix}{n}", ids, divisible=True)
        for n, ids in enumerate(chosen.batches, start)
    )


def _batch(debate: Debate, key: str, name: str, ids: Sequence[str], divisible: bool) -> Agenda:
    """What fails is read in halves: once, or down to the passage that a filter has blocked."""
    divisible = divisible and len(ids) > 1
    yield Study(key, READER, partial(_prepare, debate, key, name, ids, divisible))
    if (failure := debate.move(key, Failure)) and failure.divided:
        halves = {"a": ids[: len(ids) // 2], "b": ids[len(ids) // 2 :]}
        yield Together(
            _batch(debate, key + half, name + half, own, failure.cause == BLOCKED)
            for half, own in halves.items()
        )


async def _prepare(
    debate: Debate, key: str, name: str, ids: Sequence[str], divisible: bool, library: "Library"
) -> Write | Decide:
    passages = await selection.load(library, ids)
    if not passages:  # their documents have been removed meanwhile
        return Decide(key, READER, Reading(passages=()))
    pages = Pages.of(passages)

    def read(reply: Findings | Comparisons) -> Reading:
        found = (
            _finding(debate, pages, f"{name}.{n}", one) for n, one in enumerate(reply.findings, 1)
        )
        return Reading(passages=tuple(passage.id for passage in passages), findings=tuple(found))

    view = views.view(debate, "read", question=debate.open.question, documents=pages.documents)
    only = passages[0].sentences[0] if len(passages) == 1 else None
    shape = Comparisons if frame_of(debate).genre == "choice" else Findings
    return Write(key, READER, view, shape, room.for_reply(debate), read, only, divisible)


def _finding(debate: Debate, pages: Pages, key: str, found: Found) -> Finding:
    frame = frame_of(debate)
    cited = [pages.quote(number) for number in dict.fromkeys(found.sentences)]
    if not cited:
        raise Refused("a finding cites no sentence")
    document = cited[0].document_id
    evidence = [quote for quote in cited if quote.document_id == document][:MAX_QUOTES]
    [issue] = views.among([found.issue], (issue.id for issue in frame.issues), "issue")
    option = None
    if frame.options and found.option:
        [option] = views.among([found.option], (one.id for one in frame.options), "option")
    compared = found.ranking if isinstance(found, Compared) else ()
    ranking = views.among(compared, (one.id for one in frame.options), "option")
    # Among options, a side is one of an option's.
    sided = found.bearing in ("direct", "indirect") and (option or not frame.options)
    described = {"study": found.study, "place": found.who_where}
    described |= {"period": found.period, "size": found.size}
    finding = Finding(
        id=key,
        issue=issue,
        text=flat(found.shows),
        evidence=tuple(evidence),
        side=found.side if sided and found.side != "neither" else None,
        option=option,
        ranking=tuple(ranking),
        bearing=found.bearing,
        kind=found.kind,
        design=found.design,
        no_effect="no effect" in found.flags,
        imprecise="imprecise" in found.flags,
        interested="interested" in found.flags,
        second_hand="second-hand" in found.flags,
    ).model_copy(update={name: flat(text or "") or None for name, text in described.items()})
    return findings.proved(finding, findings.terms(debate), pages.texts[document])
