"""The few sentences that a small model reads, each for one issue. The encoders choose them."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Retrieval
from moot_graph.moves.findings import MAX_QUOTES, Selection
from moot_graph.moves.frame import Issue
from moot_graph.moves.notes import Hypothesis
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_knowledge.language.words import stems
from moot_knowledge.proof.sentence import faults
from moot_orchestrator.hearing import depth, shelf
from moot_orchestrator.hearing.quick import hypotheses, ranking, words
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Decide, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

FOR_AN_OPTION = 2


@dataclass(frozen=True)
class Excerpt:
    """One sentence, or some rows of one table."""

    issue: Issue
    hits: tuple[Hit, ...]

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return tuple(hit.quote for hit in self.hits)

    @property
    def passage(self) -> str:
        return self.hits[0].passage or self.hits[0].quote.id


def steps(debate: Debate, key: str) -> Agenda:
    for issue in frame_of(debate).issues:
        yield Look(f"{key}{issue.id}", REFEREE, partial(_shortlist, debate, key, issue))
    yield logged(debate, key)


def given(debate: Debate, key: str, sentences: Sequence[str]) -> Agenda:
    """Each of these that is unread goes to the issue that it is nearest to."""
    for issue in frame_of(debate).issues:
        yield Look(f"{key}{issue.id}", REFEREE, partial(_given, debate, sentences, issue))
    yield logged(debate, key)


def logged(debate: Debate, key: str) -> Decide:
    batches = tuple((excerpt.passage,) for excerpt in excerpts(debate, key))
    return Decide(f"{key}all", REFEREE, Selection(batches=batches))


def excerpts(debate: Debate, key: str) -> Iterator[Excerpt]:
    for issue in frame_of(debate).issues:
        for hits in _grouped(debate, shelf.hits(debate, f"{key}{issue.id}")):
            yield Excerpt(issue, hits)


def _grouped(debate: Debate, hits: Sequence[Hit]) -> list[tuple[Hit, ...]]:
    """Options are compared, so the rows of a table are read together."""
    groups: dict[str, list[Hit]] = {}
    for hit in hits:
        is_row = frame_of(debate).options and ranking.is_row(hit.quote)
        groups.setdefault(hit.passage if is_row else hit.quote.id, []).append(hit)
    return [
        tuple(sorted(own[:MAX_QUOTES], key=lambda hit: hit.quote.start)) for own in groups.values()
    ]


def _share(debate: Debate, issue: Issue) -> int:
    """The main issue has all that the others can spare."""
    frame, profile = frame_of(debate), depth.of(debate)
    least, issues = profile.excerpts_an_issue, len(frame.issues)
    if frame.main is None:
        share = max(least, profile.excerpts // issues)
    else:
        share = (
            max(least, profile.excerpts - least * (issues - 1)) if issue.id == frame.main else least
        )
    return share * debate.open.rules.shortlist


async def _shortlist(debate: Debate, key: str, issue: Issue, library: "Library") -> Retrieval:
    frame, hypothesis = frame_of(debate), hypotheses.of(debate, issue)
    if hypothesis is None:
        return Retrieval(purpose="shortlist", query=issue.text, hits=())
    queries, k, focus = (
        _queries(debate, issue, hypothesis),
        _share(debate, issue),
        debate.open.focus,
    )
    # The parts of a question of fact are often settled by one sentence.
    earlier = [hit for one in excerpts(debate, key) for hit in one.hits if frame.genre != "fact"]
    taken = {hit.quote.text for hit in earlier}
    lists = [await library.shortlist(one, focus, 2 * k + len(taken)) for one in queries]
    pool = [hit for hit in ranking.in_turn(lists) if hit.quote.text not in taken][: 2 * k]
    if frame.genre in ("fact", "open") and _is_unnamed(hypotheses.subject(debate), lists):
        return Retrieval(purpose="shortlist", query=queries[0], hits=())
    read = await with_odds(library, hypothesis.statement, queries[0], pool)
    found = ranking.plainest_first(read.hits, k // 2, earlier)
    each = [await library.shortlist(one.text, focus, FOR_AN_OPTION) for one in frame.options]
    priors = await _nearest(debate, issue, [p.hit.quote.id for p in debate.priors], library)
    wanted = (*priors, *found[: k // 2], *ranking.in_turn(each), *found)
    hits = list({hit.quote.text: hit for hit in wanted if hit.quote.text not in taken}.values())
    chosen = [hit for group in _grouped(debate, hits)[:k] for hit in group]
    return await with_odds(library, hypothesis.statement, queries[0], chosen)


def _is_unnamed(subject: str, lists: Sequence[Sequence[Hit]]) -> bool:
    """Asked about one province's tax, a small model takes any country's for it."""
    quotes = [hit.quote for hits in lists for hit in hits]
    return any(one.startswith("the name") for one in faults(f"on {subject}", quotes))


def _queries(debate: Debate, issue: Issue, hypothesis: Hypothesis) -> list[str]:
    """Each wording finds sentences that the other misses."""
    if hypothesis.effects:
        say, thing = Wording.in_debate(debate), hypotheses.subject(debate)
        return [say("Who is hurt by {thing}, and at what cost?", thing=thing)]
    frame, own = frame_of(debate), hypothesis.statement or issue.text
    if frame.main or len(frame.issues) == 1:
        return list(dict.fromkeys([own, debate.open.question]))
    # What the parts of a question share would find the same sentences for each.
    shared = stems(" ".join(one.text for one in frame.issues if one != issue))
    apart = " ".join(word for word in own.split() if not stems(word) <= shared)
    return [own, apart] if apart else [own]


async def _given(
    debate: Debate, sentences: Sequence[str], issue: Issue, library: "Library"
) -> Retrieval:
    hypothesis = hypotheses.of(debate, issue)
    lists = (move for move in debate.moves(Retrieval) if move.purpose == "shortlist")
    seen = {hit.quote.id for one in lists for hit in one.hits}
    unread = [one for one in sentences if one not in seen] if hypothesis else []
    hits = await _nearest(debate, issue, unread, library)
    statement = hypothesis.statement if hypothesis else ""
    return await with_odds(library, statement, issue.text, hits[: depth.of(debate).excerpts])


async def _nearest(
    debate: Debate, issue: Issue, sentences: Sequence[str], library: "Library"
) -> list[Hit]:
    """Those of the sentences that are nearer to this issue than to any other."""
    if not (hits := await library.placed(sentences)):
        return []
    issues = frame_of(debate).issues
    asked = await library.embed([one.text for one in issues])
    cosines = await library.embed([hit.quote.text for hit in hits]) @ asked.T
    return [
        hit.model_copy(update={"score": round(float(row.max()), 4)})
        for hit, row in zip(hits, cosines, strict=True)
        if issues[row.argmax()] == issue
    ]


async def with_odds(library: "Library", statement: str, query: str, hits: list[Hit]) -> Retrieval:
    if statement:
        texts = [words.shown([hit.quote]) for hit in hits]
        odds = await asyncio.to_thread(library.reader.odds, texts, statement)
        hits = [hit.model_copy(update={"odds": own}) for hit, own in zip(hits, odds, strict=True)]
    return Retrieval(purpose="shortlist", query=query, hits=tuple(hits))
