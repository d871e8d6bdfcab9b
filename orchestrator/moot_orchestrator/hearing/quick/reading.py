"""A small model reads one excerpt at a time: which way it points, and then what it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from moot_graph.moves.findings import Finding, Reading
from moot_graph.moves.frame import Option
from moot_graph.moves.notes import Hypothesis, Note
from moot_graph.moves.payload import Side
from moot_graph.state import Debate, opposite
from moot_graph.weighing import frame_of
from moot_knowledge.language.words import stems
from moot_orchestrator import referee
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.quick import description, hypotheses, selection, words
from moot_orchestrator.hearing.quick.selection import Excerpt
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, View, Write

KEY = "read/"
NEITHER = "none"
TOKENS = 80
FIRM = 0.7


def steps(debate: Debate) -> Agenda:
    yield from hypotheses.steps(debate)
    yield from selection.steps(debate, "select/")
    for n, excerpt in enumerate(selection.excerpts(debate, "select/"), 1):
        yield from read(debate, f"{KEY}{n}", f"F{n}.1", excerpt)


def more(debate: Debate, key: str, prefix: str, sentences: Sequence[str]) -> Agenda:
    yield from hypotheses.steps(debate)
    yield from selection.given(debate, f"{key}select/", sentences)
    for n, excerpt in enumerate(selection.excerpts(debate, f"{key}select/"), 1):
        yield from read(debate, f"{key}{n}", f"{prefix}{n}.1", excerpt)


def read(debate: Debate, key: str, name: str, excerpt: Excerpt) -> Agenda:
    """One that takes no side but is on the subject is kept, as background."""
    hypothesis = hypotheses.of(debate, excerpt.issue)
    if key in debate.turns or hypothesis is None:
        return
    yield _pointing(debate, said := f"{key}/side", name, hypothesis, excerpt)
    if not (word := words.said(debate, said)):
        return
    doubtful = hypothesis.statement and (word == "beside" or words.chance(debate, said) < FIRM)
    if doubtful and (other := hypotheses.on_effects(debate)):
        # It says nothing plain of the aim, but may tell of another effect.
        hypothesis, excerpt = other[1], replace(excerpt, issue=other[0])
        yield _pointing(debate, said := f"{key}/effect", name, hypothesis, excerpt)
        if not (word := words.said(debate, said)):
            return
    subject, first = hypotheses.subject(debate), excerpt.quotes[0]
    text = words.shown(excerpt.quotes)
    # A small model takes any plain fact for good or bad, and any bad news for the subject's doing.
    unsure = words.chance(debate, said) < FIRM or not stems(subject) & stems(text)
    unsure = unsure and hypothesis.effects
    if word in _options(debate):  # it also names its own favourite, whatever the quote is about
        unsure = not stems(word) & stems(text)
    side, option = (None, None) if unsure else _side(debate, hypothesis, word)
    on_subject = stems(subject) <= stems(f"{first.title} {first.context} {text}")
    if side and not on_subject:
        slots = {"subject": subject, "title": first.title, "quote": text}
        yield words.ask(f"{key}/subject", "subject", YES_NO, first, **slots)
        on_subject = words.said(debate, f"{key}/subject") == "Yes"
    # A reading that the models doubt is seldom of a sentence that says the thing outright.
    plain = not hypothesis.statement or words.chance(debate, said) >= FIRM
    found: Finding | None = Finding(
        id=name,
        issue=excerpt.issue.id,
        text=flat(" ".join(quote.text for quote in excerpt.quotes)),
        evidence=excerpt.quotes,
        side=side,
        option=option,
        bearing="background" if not side else "direct" if plain else "indirect",
        no_effect=word == "Nothing",
    )
    if found and side and on_subject:
        yield from description.steps(debate, key, found)
        found = description.of(debate, key, found)
    kept = (found,) if found and on_subject else ()
    yield Decide(key, REFEREE, Reading(passages=(excerpt.passage,), findings=kept))


def _options(debate: Debate) -> dict[str, Option]:
    """By their words, so that the order in which they were named decides nothing."""
    options = sorted(frame_of(debate).options, key=lambda one: one.text.casefold())
    return {one.text: one for one in options}


def _pointing(
    debate: Debate, key: str, name: str, hypothesis: Hypothesis, excerpt: Excerpt
) -> Choose | Write:
    first, text = excerpt.quotes[0], words.shown(excerpt.quotes)
    slots = {"question": hypothesis.issue, "quote": text}
    if options := list(_options(debate)):
        # It writes the option out: given letters, a small model leans to "A".
        def named(reply: Any) -> Note:
            return Note(on=name, aspect="option", answer=reply.answer)

        listed = not stems(" ".join(options)) <= stems(hypothesis.issue)
        asked = View("quick/option", {**slots, "options": options, "listed": listed})
        return Write(key, REFEREE, asked, schema(answer=[*options, NEITHER]), TOKENS, named)
    if hypothesis.effects:
        thing = hypotheses.subject(debate)
        return words.ask(key, "effect", words.EFFECTS, first, thing=thing, quote=text)
    if not hypothesis.statement:
        return words.ask(key, "answer", YES_NO, first, **slots)

    def rule(answer: Answer) -> Note:
        bearing, chance = referee.rule(answer, excerpt.hits[0].odds or (0, 0))
        return Note(on=name, aspect="bearing", answer=bearing, confidence=chance)

    view = referee.view(hypothesis.statement, text)
    return Choose(key, REFEREE, view, referee.OPTIONS, rule, first)


def _side(debate: Debate, hypothesis: Hypothesis, word: str) -> tuple[Side | None, str | None]:
    if option := _options(debate).get(word):
        return "for", option.id
    if word in ("against", "Bad"):
        return opposite(hypothesis.side), None
    # To find no side effect is to find no harm.
    return hypothesis.side if word in ("for", "Yes", "Good", "Nothing") else None, None
