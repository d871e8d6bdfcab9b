"""The names in a sentence that its sources lack. What may be no name is left to the referee."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import combining, normalize

from moot_knowledge.language.detection import LATIN
from moot_knowledge.language.words import FUNCTION_WORDS, stem
from moot_knowledge.proof import dates, places, units
from moot_knowledge.proof.places import Mention

WORD = re.compile(rf"[{LATIN}]+")
OPENS = re.compile(r"(?:^|[.!?:;—–] |[\"“„‘'«»]|\n)[\s(\[*_#>\d.)-]*$")
# "IL-6", "PM2.5" or "B12".
CODE = re.compile(rf"(?<![{LATIN}\d])([A-Z][A-Za-z]{{0,9}})-?(\d{{1,6}}(?:\.\d{{1,6}})?)")
# In German, where every noun has a capital, only what stands around a word shows a name.
TITLED = re.compile(r"\b(?:Herrn?|Dr\.|Prof\.) $")
BODY = re.compile(r"(?i)\b(?:the|by|at|from|according to|der|die|das|des|dem|laut|vom) $")
FIRM = re.compile(r" (?:et al|and (?:others|colleagues)|u\. ?a\.|GmbH|AG\b|SE\b|und Kolleg)")
LOCATED = re.compile(r"\b(?:[Ii]n|[Aa]us|[Nn]ach|[Ff]ür) $")
HAN_PLACE = re.compile(
    r"(?:在|^)([\u3400-\u9fff]{2,3}?)(?<![城上超股楼都节反全本该各个])[市省县](?![场民值])"
)
# Words with a capital that say what someone or something is, and abbreviations of common nouns.
COMMON = frozenset(
    WORD.findall(
        """president prime minister secretary senator governor mayor chancellor professor prof dr mr
        mrs ms sir chief chair director government administration department ministry parliament
        state federal act bill table figure section phase internet web celsius fahrenheit inc ltd
        rct gdp ceo cfo cto kpi roi ghg smd nnt bmi icu sms api faq sme ngo vat cpi pdf grade ict
        bip kmu pkw lkw"""
    )
)
SHORT = 4  # letters that two forms of a name must share
LONGEST_ACRONYM = 8


def _folded(word: str) -> str:
    """ "Müller" is also "Mueller" and "Muller"."""
    plain = "".join(c for c in normalize("NFD", word.casefold()) if not combining(c))
    return re.sub("(?<=[aou])e", "", plain)


class Vocabulary:
    """The words, initials and places of one text."""

    def __init__(self, text: str) -> None:
        written = WORD.findall(text)
        self.words = {form for word in set(written) for form in (_folded(word), stem(word))}
        self.starts = {word[:n] for word in self.words for n in range(3, min(len(word), 20))}
        self.acronyms = {word.rstrip("s") for word in written if _is_acronym(word)}
        self.initials = _initials(written)
        self.codes = {(letters.lower(), digits) for letters, digits in CODE.findall(text)}
        self.places = {
            place for one in places.mentions(text, doubtful=True) for place in one.places
        }
        self.han = text if not text.isascii() else ""

    def has(self, word: str) -> bool:
        """Also "Fed" for "Federal", and "Victorian" for "Victoria"."""
        folded = _folded(word)
        if folded in self.words or stem(word) in self.words or folded in self.starts:
            return True
        return any(folded[:-n] in self.words for n in (1, 2, 3) if len(folded) - n > SHORT)


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.removesuffix("s").isupper() and len(word) <= LONGEST_ACRONYM


def _initials(words: Sequence[str]) -> str:
    """With and without the small words, which an acronym may skip."""
    every = "".join(word[0] for word in words)
    main = "".join(word[0] for word in words if word.lower() not in FUNCTION_WORDS)
    return f"{every} {main}".upper()


def unknown(text: str, language: str, sources: Sequence[Vocabulary], translated: bool) -> list[str]:
    """`translated` is whether a source is in another language, where its names may be too."""
    found: list[tuple[int, str]] = []
    settled: set[int] = set()
    for mention in places.mentions(text):
        if (missing := _place_is_missing(mention, text, language, sources)) is not None:
            settled.update(range(mention.start, mention.start + len(mention.text)))
            found += [(mention.start, mention.text)] * missing
    codes = {code for source in sources for code in source.codes}
    for match in CODE.finditer(text):
        settled.update(range(*match.span()))
        others = {digits for letters, digits in codes if letters == match[1].lower()}
        found += [(match.start(), match[0])] * bool(others and match[2] not in others)
    for run in _runs(text, language, translated):
        initials = _initials([word[0] for word in run]).split()
        if any(a in whole for s in sources for a in s.acronyms for whole in initials if a[1:]):
            continue
        if new := [w for w in run if w.start() not in settled and not _is_known(w[0], sources)]:
            found.append((new[0].start(), text[new[0].start() : new[-1].end()]))
    if language == "zh" and not translated:
        named = (match for match in HAN_PLACE.finditer(text) if match.start(1) not in settled)
        found += [(m.start(1), m[1]) for m in named if not any(m[1] in s.han for s in sources)]
    return list(dict(sorted(found)).values())


def _place_is_missing(
    mention: Mention, text: str, language: str, sources: Sequence[Vocabulary]
) -> bool | None:
    """None where it may be no place at all."""
    given = {place for source in sources for place in source.places}
    words = WORD.findall(mention.text)
    if words and all(any(_folded(word) in s.words for s in sources) for word in words):
        return False
    if mention.text.islower() and not (language == "de" and "sch" in mention.text):
        return None
    if countries := {place.country for place in mention.places if place.is_country}:
        return not countries & {place.country for place in given}
    if mention.places & given:
        return False
    # A town's name is often a word too, so only one that stands in for another is missed.
    located = language == "zh" or LOCATED.search(text, max(0, mention.start - 6), mention.start)
    homes = {place.country for place in mention.places if place.id}
    rival = any(place.id and not place.is_country and place.country in homes for place in given)
    return True if located and rival else None


def _runs(text: str, language: str, translated: bool) -> Iterator[list[re.Match[str]]]:
    """Neighbouring words that are surely a name."""
    words = list(WORD.finditer(text))
    plain = [word[0] for word in words if word[0].lower() not in FUNCTION_WORDS]
    if language != "zh" and len(plain) > 3 and not any(map(str.islower, plain)):
        return  # a heading
    run: list[re.Match[str]] = []
    for word in words:
        if not _is_name(word, text, language, translated):
            continue
        if run and text[run[-1].end() : word.start()] not in (" ", "-", " of ", " for ", " and "):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _is_name(word: re.Match[str], text: str, language: str, translated: bool) -> bool:
    written, ahead = word[0], text[max(0, word.start() - 20) : word.start()]
    if not written[0].isupper() or len(written) < 3 or written.lower() in FUNCTION_WORDS - {"who"}:
        return False
    if language == "zh":
        return not (translated and _is_acronym(written))
    if TITLED.search(ahead) or FIRM.match(text, word.end()):
        return True
    if translated:
        return False
    if _is_acronym(written):  # as often a common noun, unless it stands where a body's name does
        return written.isupper() and bool(BODY.search(ahead) or OPENS.search(ahead))
    return language != "de" and not OPENS.search(ahead)


def _is_known(word: str, sources: Sequence[Vocabulary]) -> bool:
    if word.lower().removesuffix("s") in COMMON or word.lower() in COMMON:
        return True
    if word in dates.months() or units.called(word):
        return True
    if _is_acronym(word) and any(word.removesuffix("s") in s.initials for s in sources):
        return True
    return any(source.has(word) for source in sources)
