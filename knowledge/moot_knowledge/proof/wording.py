"""What code can find wrong with a sentence that claims to say what a quote says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from moot_graph.quote import Quote
from moot_knowledge.ingestion.speakers import ATTRIBUTED
from moot_knowledge.language import kinds
from moot_knowledge.language.detection import language_of
from moot_knowledge.language.words import FUNCTION_WORDS, cue, names, stem, stems
from moot_knowledge.proof import numbers

CAUSAL = cue(
    r"because|caus\w+|due to|thanks to|owing to|as a result|result(?:s|ed|ing)? (?:in|from)"
    r"|le(?:d|ads?|ading) to|dr[io]ves?|driven|attribut\w+|responsible for"
)
IMPLIES_CAUSE = cue(
    r"so|thus|therefore|hence|factor|means?|meant|through|translates?|if|effects?|impacts?"
    r"|makes?|made|forc\w+|creat\w+|requires?|explain\w*|credit\w*|by \w+ing"
)
SEQUENCE = cue(r"since|during|after|following|while|coincid\w+|associated|correlated")
HEDGE = cue(
    r"may|might|could|can|would|if|when|unless|likely|possibl\w+|perhaps|potential\w*|probabl\w+"
    r"|suggests?|appears?|seems?|estimat\w+"
)
UNCERTAIN = cue(r"(?-i:may)|might|could|perhaps|possibly|probably")
UNIVERSAL = cue(r"all|always|never|every\w*|any|none|entire\w*|whole|inevitabl\w+|certainly")
SWEEPING = cue(r"always|never|everywhere|everyone|all|proves?|proven|guarantees?")
LEANS_ON_CONTEXT = re.compile(
    r"(?:(?:And|But|So|Now|Well),? )?(?:It|That|This|These|Those|They|He|She|Such|What|To|However"
    r"|Nor|Notice|After all|Moreover|Under this)\b|[a-z]"
)
NEGATION = cue(r"not|no|never|neither|nor|without|cannot|fail\w*|\w+n['’]t")
ROUGHLY = cue(r"about|around|roughly|nearly|almost|approximately|some|over|under|than|least|up to")
FIGURE = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d\b)\d[\d.,]*\d")
# Past this share of new words, a sentence is the writer's own argument.
NEW_WORDS = 1 / 5


@dataclass(frozen=True)
class Flaw:
    ground: str
    reason: str  # repeats nothing that was invented, so that a brief can print it
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.reason}: {', '.join(self.words)}" if self.words else self.reason


def metadata(quote: Quote) -> str:
    return " ".join(
        map(str, filter(None, (quote.title, quote.publisher, quote.speaker, quote.year)))
    )


def inventions(text: str, cited: str, around: str, vocabulary: str = "") -> Iterator[Flaw]:
    """Numbers that are not in `cited`, and names that are in neither it nor `around`.

    A capital says nothing about a first word, so that one passes if `vocabulary` has it in
    lower case.
    """
    if figures := numbers.ungrounded(text, cited):
        yield Flaw("number", "it gives a figure that its source does not", tuple(figures))
    known = stems(f"{cited} {around}")
    words = [word for name in names(text) for word in name.split()]
    first = re.match(r"[A-Z][a-z]+", text)
    if vocabulary and first and not is_common(first[0].lower(), vocabulary):
        words.append(first[0])
    if unknown := [word for word in dict.fromkeys(words) if stems(word) - known]:
        yield Flaw("name", "it gives a name that its source does not", tuple(unknown))


def is_common(word: str, vocabulary: str) -> bool:
    plain = word in FUNCTION_WORDS or word.endswith(("ing", "ly", "ed", "tion", "ers", "ent"))
    return plain or bool(re.search(rf"\b{stem(word).removesuffix('i')}", vocabulary))


def flaws(claim: str, quote: Quote, question: str, vocabulary: str = "") -> Iterator[Flaw]:
    said = quote.text
    about = f"{quote.context} {metadata(quote)}"
    for flaw in inventions(claim, said, about, vocabulary or said):
        if flaw.ground != "number" or numbers.ungrounded(claim, said, metadata(quote)):
            yield flaw
    if CAUSAL.search(claim) and not CAUSAL.search(said) and not IMPLIES_CAUSE.search(said):
        yield Flaw("cause", "it states a cause that its source does not")
    elif only_sequence(said) and not SEQUENCE.search(claim):
        yield Flaw("cause", "its source says when this happened, not why")
    elif _setting_as_subject(claim, said):
        yield Flaw("cause", "it makes a cause of what its source gives as the setting")
    looks_ahead = (kinds.FUTURE, kinds.PREDICTION, kinds.ESTIMATE, HEDGE)
    forecast = kinds.possible_kinds(quote)[0] == "forecast" or UNCERTAIN.search(said)
    hedged, kept = (any(c.search(text) for c in looks_ahead) for text in (said, claim))
    if forecast and hedged and not kept:
        yield Flaw("certainty", "it states as fact what its source only expects")
    if SWEEPING.search(claim) and not SWEEPING.search(said) and not UNIVERSAL.search(said):
        yield Flaw("scope", "it claims a wider scope than its source")
    if ATTRIBUTED.search(said) and quote.second_hand and not ATTRIBUTED.search(claim):
        yield Flaw("speaker", "it leaves out whose finding this is")
    if bool(NEGATION.search(claim)) != bool(NEGATION.search(said)):
        yield Flaw("negation", "it adds or drops a negation")
    if kinds.QUANTITY.search(claim) and (disorder := rearranged(claim, said)):
        yield disorder
    used = stems(claim)
    # The sentence before may lend its words only to say what "it" or "this" is.
    borrowed = about if LEANS_ON_CONTEXT.match(said) else metadata(quote)
    if len(used - stems(f"{said} {borrowed} {question}")) > NEW_WORDS * len(used):
        yield Flaw("wording", "too many of its words are not in its source")


def shortfalls(statement: str, quote: Quote, bears_out: bool) -> Iterator[Flaw]:
    """Why a quote cannot settle someone else's statement, whatever a model makes of it."""
    possible = kinds.possible_kinds(quote)
    if possible[0] == "opinion":
        yield Flaw("opinion", "it rests on an opinion alone")
    if {language_of(statement), language_of(quote.text)} != {"en"}:
        return
    looks_ahead = any(c.search(statement) for c in (kinds.FUTURE, kinds.PREDICTION, HEDGE))
    foretold = possible == ("forecast",) and not kinds.PAST.search(quote.text)
    if foretold and kinds.PAST.search(statement) and not looks_ahead:
        yield Flaw("certainty", "it only expects what the statement says has happened")
    if not bears_out:
        return
    if kinds.QUANTITY.search(statement) and not ROUGHLY.search(statement):
        around = f"{quote.context} {metadata(quote)}"
        missing = numbers.ungrounded(statement, quote.text, around)
        if figures := [number for number in missing if not kinds.YEAR.fullmatch(number)]:
            yield Flaw("number", "it does not give the statement's figure", tuple(figures))
    if CAUSAL.search(statement) and only_sequence(quote.text):
        yield Flaw("cause", "its source says when this happened, not why")


def _setting_as_subject(claim: str, said: str) -> bool:
    """ "With a levy in place, shops will hire" does not say that a levy will make them hire."""
    first = next((w for w in re.findall(r"\w+", claim) if w.casefold() not in FUNCTION_WORDS), "")
    setting = rf"\b(?:with|under|alongside|amid) (?:(?:an?|the|our|this) )?{first[:6]}"
    before, after = (re.search(setting, text, re.IGNORECASE) for text in (said, claim))
    return bool(first and before and not after and stem(first) not in stems(said[: before.start()]))


def repeats(one: Quote, other: Quote) -> bool:
    """Whether two quotes give one figure for one thing, or are like rows of one table."""
    words = stems(one.text), stems(other.text)
    shared = len(words[0] & words[1]) / max(1, min(map(len, words)))
    if set(FIGURE.findall(one.text)) & set(FIGURE.findall(other.text)):
        return shared >= 1 / 2
    return bool(one.locator) and one.document == other.document and shared >= 2 / 3


def rearranged(claim: str, said: str) -> Flaw | None:
    """The words taken from `said` must keep their order. "The previous six months" is not
    "six months of the previous year", and a small referee does not see the difference."""
    source = [stem(word) for word in re.findall(r"\w+", said)]
    shared = stems(claim) & stems(said)
    rest = iter(source)
    kept = all(word in rest for word in map(stem, re.findall(r"\w+", claim)) if word in shared)
    return None if kept else Flaw("order", "it rearranges its source's words")


def to_keep(quote: Quote) -> str:
    """The word that a restatement is likeliest to drop, and would mislead without."""
    cues = (UNCERTAIN, kinds.FUTURE, kinds.PREDICTION, *[SEQUENCE] * only_sequence(quote.text))
    return next((match[0] for cue in cues if (match := cue.search(quote.text))), "")


def only_sequence(said: str) -> bool:
    """A result that follows something in time, with no word on what caused it."""
    told = SEQUENCE.search(said) and kinds.PAST.search(said) and kinds.QUANTITY.search(said)
    return bool(told and not CAUSAL.search(said) and not IMPLIES_CAUSE.search(said))
