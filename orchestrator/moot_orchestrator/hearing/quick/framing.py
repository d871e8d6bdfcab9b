"""A small model sorts the question and takes it apart. Code makes the frame from the parts."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from moot_graph.moves.frame import MAX_ISSUES, Frame, Genre, Issue, Option
from moot_graph.moves.notes import Hypothesis, Sketch
from moot_graph.moves.payload import Side
from moot_graph.state import Debate, opposite
from moot_knowledge.language.detection import NAMES, language_of
from moot_knowledge.language.words import stems
from moot_knowledge.proof.sentence import faults
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.quick import words
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Decide, Refused, View, Write

GENRE, SKETCH, AIM = "frame/genre", "frame/sketch", "frame/aim"
TOKENS = 160
# A question names what it cares about when it has this share of a claim's further words.
NAMED = 0.5
Two = Annotated[list[str], Field(min_length=1, max_length=2)]
Options = Annotated[list[str], Field(min_length=2, max_length=5)]
SHAPES: dict[Genre, type[BaseModel]] = {
    "proposal": schema(thing=str, claim=str, if_so=["yes", "no"]),
    "fact": schema(thing=str, claims=Two, causal=bool),
    "choice": schema(options=Options),
    "open": schema(thing=str, questions=Two),
}
# Asked for the kind alone, a small model is wrong half the time. Its guess at the answer tells.
SORTED = schema(asks=str, guess=str, kind=list(SHAPES))


def steps(debate: Debate) -> Agenda:
    question, options = debate.open.question, debate.open.setup.options
    if options:
        whole = (Hypothesis(issue=question),)
        plain = Sketch(genre="choice", hypotheses=whole, options=options)
        yield Decide(SKETCH, REFEREE, plain)
    else:
        view = View("quick/genre", {"question": question})
        yield Write(GENRE, REFEREE, view, SORTED, TOKENS, partial(_genre, question))
        if sort := debate.move(GENRE, Sketch):
            yield sketching(debate, SKETCH, sort.genre, question)
    if "frame" in debate.turns or not (sketch := debate.move(SKETCH, Sketch)):
        return
    [claim, *_] = sketch.statements
    # Where the question names its aim, all the reading goes to that.
    if sketch.genre == "proposal" and _named(question, sketch.subject, claim) < NAMED:
        yield words.ask(AIM, "effect", words.EFFECTS, "I1", thing=sketch.subject, quote=claim)
    yield Decide("frame", REFEREE, _frame(debate, sketch))


def hypotheses(debate: Debate, sketch: Sketch) -> list[Hypothesis]:
    """The sketch's, and one on other effects if it is known which answer a benefit favours."""
    aim, word = sketch.hypotheses[0], words.said(debate, AIM)
    if word not in ("Good", "Bad"):
        return list(sketch.hypotheses)
    say = Wording.of(debate.open.question)
    issue = say("What are the other effects of {thing}?", thing=sketch.subject)
    good = aim.side if word == "Good" else opposite(aim.side)
    return [aim, Hypothesis(issue=issue, side=good, effects=True)]


def sketching(debate: Debate, key: str, genre: Genre, question: str) -> Write:
    language = language_of(question)
    slots = {"question": question, "language": "" if language == "en" else NAMES[language]}
    read = partial(_sketch, debate, genre, question)
    return Write(key, REFEREE, View(f"quick/{genre}", slots), SHAPES[genre], TOKENS, read)


def _genre(question: str, reply: Any) -> Sketch:
    """The kind must fit the guess: an option is taken from the question, and a yes is one word."""
    guess, genre = reply.guess.casefold().strip(" ."), reply.kind
    if guess in ("yes", "no"):
        return Sketch(genre="fact" if genre == "fact" else "proposal")
    if genre != "open" and stems(guess) and stems(guess) <= stems(question):
        return Sketch(genre="choice")
    return Sketch(genre="open" if " " in guess and genre != "choice" else genre)


def _sketch(debate: Debate, genre: Genre, question: str, reply: Any) -> Sketch:
    sketch = READERS[genre](question, reply)
    for text in (*sketch.statements, *sketch.options):
        if not text.strip(" .?"):
            raise Refused("a value is empty")
        if wrong := faults(text, [], known=f"{question} {findings.terms(debate)}"):
            raise Refused(wrong[0].replace("what it cites", "the question"))
    return sketch


def _proposal(question: str, reply: Any) -> Sketch:
    """The claim is about the thing itself, so that to keep it and to end it are one debate."""
    say, claim = Wording.of(question), flat(reply.claim)
    side: Side = "for" if reply.if_so == "yes" else "against"
    aim = Hypothesis(issue=asked(say, claim, question), statement=say.ended(claim), side=side)
    return Sketch(genre="proposal", subject=flat(reply.thing), hypotheses=(aim,))


def _fact(question: str, reply: Any) -> Sketch:
    say, claims = Wording.of(question), dict.fromkeys(map(flat, reply.claims))
    made = (
        Hypothesis(
            issue=asked(say, claim, question) if len(claims) > 1 else question,
            statement=say.ended(claim),
            causal=reply.causal,
        )
        for claim in claims
    )
    return Sketch(genre="fact", subject=flat(reply.thing), hypotheses=tuple(made))


def _choice(question: str, reply: Any) -> Sketch:
    options = tuple(dict.fromkeys(map(flat, reply.options)))
    if len(options) < 2:
        raise Refused("the options are the same")
    if not all(2 * len(stems(one) & stems(question)) >= len(stems(one)) for one in options):
        # The model made them up, so the question lists none.
        return Sketch(genre="open", hypotheses=(Hypothesis(issue=question),))
    return Sketch(genre="choice", hypotheses=(Hypothesis(issue=question),), options=options)


def _open(_: str, reply: Any) -> Sketch:
    made = (Hypothesis(issue=part) for part in dict.fromkeys(map(flat, reply.questions)))
    return Sketch(genre="open", subject=flat(reply.thing), hypotheses=tuple(made))


READERS: dict[Genre, Callable[[str, Any], Sketch]] = {
    "proposal": _proposal,
    "fact": _fact,
    "choice": _choice,
    "open": _open,
}


def asked(say: Wording, statement: str, question: str) -> str:
    return say("Is it true that {claim}?", claim=clause(say, statement, question))


def clause(say: Wording, statement: str, question: str) -> str:
    """To stand inside a sentence. A word that the question capitalises is a name."""
    text = statement.rstrip(".。")
    first = text.partition(" ")[0]
    is_name = first[1:] != first[1:].lower() or (f" {first}" in question and len(first) > 1)
    return text if is_name or say.language != "en" else text[:1].lower() + text[1:]


def _frame(debate: Debate, sketch: Sketch) -> Frame:
    question, given = debate.open.question, debate.open.setup.issues
    parts = [(one.issue, True, one.causal) for one in hypotheses(debate, sketch)]
    if given:
        parts = [*((text, True, True) for text in given), *parts[:1]]
    once = list({part[0]: part for part in parts}.values())[:MAX_ISSUES]
    issues = [
        Issue(id=f"I{n}", text=text, decisive=decisive, causal=causal)
        for n, (text, decisive, causal) in enumerate(once, 1)
    ]
    return Frame(
        genre=sketch.genre,
        motion=" ".join(sketch.statements) if sketch.genre == "fact" else question,
        issues=tuple(issues),
        options=tuple(Option(id=f"X{n}", text=text) for n, text in enumerate(sketch.options, 1)),
        main="I1" if sketch.genre == "proposal" and not given else None,
    )


def _named(question: str, thing: str, statement: str) -> float:
    further = stems(statement) - stems(thing)
    return len(further & stems(question)) / max(len(further), 1)
