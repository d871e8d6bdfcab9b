"""LlamaIndex postprocessors that put sentences which argue above those that only sound alike.

Scores are on the scale of cosines. A weight only orders candidates: it decides nothing.
"""

import re
from datetime import date
from typing import Any

import numpy as np
from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle
from pydantic import InstanceOf

from moot_graph.moves.payload import Side
from moot_graph.quote import Quote, Value
from moot_graph.state import opposite
from moot_knowledge.language import kinds
from moot_knowledge.language.detection import language_of
from moot_knowledge.language.tone import (
    ABSENCE,
    CHANGE,
    HARM,
    HELP,
    mentions,
    only_bad,
    reverses,
    tone,
)
from moot_knowledge.language.words import stem, stems
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader
from moot_knowledge.proof.wording import CAUSAL, LEANS_ON_CONTEXT
from moot_knowledge.search.retrievers import quote_of
from moot_knowledge.search.topic import in_general, on_topic

PERSONAL = re.compile(r"\b(?:I|you|me|[Ww]e)\b")
SIDES: tuple[Side, ...] = ("for", "against")
READ_FOR_A_SIDE = 40
LEAN_WEIGHT = 0.2
LONGEST = 65  # words; past this, neither model reads a sentence well
NEUTRAL = 0.15


class Case(Value, frozen=True):
    """What both sides search for."""

    question: str
    statement: str  # what the entailment model holds each sentence against
    sign: int  # 1 if a sentence that bears the statement out is for the motion, else -1
    favours: int  # 1 if good news about the subject is for the motion, -1 if bad, else 0
    least_lean: float  # that a candidate needs toward its side
    subject: str
    topic: tuple[str, ...]  # the words that set the question apart from like ones
    leads: dict[Side, tuple[str, ...]]

    def admits(self, quote: Quote) -> bool:
        """No opinion can anchor, and both models credit a subject with what its repeal does."""
        # The word lists that catch a misreading are English. Elsewhere, it must name its subject.
        unguarded = self.subject and language_of(quote.text) == language_of(self.question) != "en"
        if unguarded and not mentions(quote.text, self.subject):
            return False
        return (
            kinds.possible_kinds(quote) != ("opinion",)
            and len(quote.text.split()) <= LONGEST
            and not reverses(quote.text, self.subject)
        )


def worth(quote: Quote, as_of: date) -> float:
    """How much a sentence could prove, on whichever side."""
    text, possible = quote.text, kinds.possible_kinds(quote)
    words = len(text.split())
    return (
        0.05 * (possible == ("result",))
        - 0.25 * (possible == ("opinion",))
        + 0.03 * bool(kinds.QUANTITY.search(text))
        + 0.03 * bool(CAUSAL.search(text))
        + 0.04 * (quote.freshness(as_of) or 0)
        - 0.06 * (possible[0] == "forecast" and quote.grade(as_of) == "C")
        + 0.02 * max(-2, 3 - (quote.tier or 3))
        - (0.03 if possible[0] == "result" else 0.06) * quote.second_hand
        - 0.06 * bool(LEANS_ON_CONTEXT.match(text))
        - 0.04 * bool(PERSONAL.search(text))
        - 0.004 * max(0, words - 32)
        - 0.01 * max(0, len(re.findall(r"\d+(?:[.,]\d+)*", text)) - 2)
        - 0.02 * max(0, 11 - words)
    )


class Admissible(BaseNodePostprocessor):
    """Keeps what is on the case's topic. With `general`, one on the subject's kind will do."""

    case: Case
    embedder: InstanceOf[Embedder]
    general: bool = False
    unmet: tuple[str, ...] = ()  # afterwards, the topic's words that no sentence has

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        case, quotes = self.case, [quote_of(node) for node in nodes]
        topic = on_topic(case.topic, quotes, self.embedder)
        self.unmet = topic.unmet
        return [
            node
            for node, quote, kept in zip(nodes, quotes, topic.kept, strict=True)
            if kept or (self.general and in_general(case.subject, quote.text))
            if case.admits(quote)
        ]


class ForOneSide(BaseNodePostprocessor):
    """Orders sentences as arguments for one side, by cheap signs. It keeps each side's best."""

    case: Case
    side: Side
    leads: dict[Side, list[list[float]]]
    as_of: date

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        quotes = [quote_of(node) for node in nodes]
        terms = _terms(self.case.question, quotes)
        near = {side: _closeness(nodes, self.leads.get(side)) for side in SIDES}

        def ranked(side: Side) -> list[NodeWithScore]:
            leads = 0.6 * near[side] - 0.3 * near[opposite(side)]
            scored = (
                NodeWithScore(
                    node=n.node, score=0.7 * n.get_score() + lead + self._says(q, terms, side)
                )
                for n, q, lead in zip(nodes, quotes, leads, strict=True)
            )
            return sorted(scored, key=NodeWithScore.get_score, reverse=True)

        orders = {side: ranked(side) for side in SIDES}
        best = {node.node_id for order in orders.values() for node in order[:READ_FOR_A_SIDE]}
        return [node for node in orders[self.side] if node.node_id in best]

    def _says(self, quote: Quote, terms: list[str], side: Side) -> float:
        text, subject = quote.text, self.case.subject
        favours = self.case.favours if side == "for" else -self.case.favours
        # "Raised tariffs" only describes the subject; "raised prices" is an effect of it.
        changes = any(stem(change["of"]) not in terms[:1] for change in CHANGE.finditer(text))
        named = len(set(terms[:3]) & stems(text))
        measured = changes and named > 1 and kinds.possible_kinds(quote) == ("result",)
        # A question of fact is answered only by a sentence that has all of its terms.
        covered = len(set(terms) & stems(text)) / max(len(terms), 1)
        return (
            worth(quote, self.as_of)
            + 0.1 * favours * tone(text)
            + 0.08 * measured
            - 0.1 * (not tone(text))
            - 0.06 * bool(ABSENCE.search(text))
            + (0.02 * named if self.case.leads else 0.3 * covered**2)
            + 0.07 * mentions(text, subject)
            - 0.15 * (not (changes or HELP.search(text) or HARM.search(text)))
            - 0.08 * (not named)
        )


def _terms(question: str, quotes: list[Quote]) -> list[str]:
    """The question's words, those that the nearest sentences use most first."""
    used = [stems(quote.text) for quote in quotes[:50]]
    return sorted(sorted(stems(question)), key=lambda word: -sum(word in words for words in used))


def _closeness(nodes: list[NodeWithScore], leads: list[list[float]] | None) -> Any:
    """Each sentence's cosine to its nearest lead, above what the average sentence gets."""
    if not leads:
        return np.zeros(len(nodes))
    cosines = np.array([node.node.embedding for node in nodes]) @ np.array(leads).T
    return (cosines - cosines.mean(axis=0)).max(axis=1)


class Leaning(BaseNodePostprocessor):
    """Lifts sentences that bear `statement` out, or with `sign` -1 those that deny it."""

    reader: Reader
    statement: str
    sign: int
    least: float
    of_help: bool  # the statement only says that the subject helps

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        leans = self.reader.leans([node.text for node in nodes], self.statement)
        scored = []
        for node, lean in zip(nodes, leans, strict=True):
            toned = self.of_help and language_of(node.text) == "en"
            # The model takes "the tax was a big factor in higher bills" for the tax helping.
            node.metadata["lean"] = lean = min(lean, 0) if toned and only_bad(node.text) else lean
            # With no sign of a side, the chat model alone would call it a benefit.
            blank = toned and abs(lean) < NEUTRAL and self.sign * tone(node.text) <= 0
            if self.sign * lean >= self.least and not blank:
                score = node.get_score() + LEAN_WEIGHT * self.sign * lean
                scored.append(NodeWithScore(node=node.node, score=score))
        return scored
