"""Words as code can compare them."""

import re
from functools import lru_cache

from Stemmer import Stemmer, algorithms

from moot_knowledge.language.detection import HAN, NAMES

SNOWBALL = frozenset(algorithms())
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about above across after again against all also although among an and another any are
        as at be because been before being between both but by can could did do does doing during
        each either even every few for from further had has have having he her here his how however
        i if in into is it its just may me might more most much must my neither no nor not now of
        off on once one only or other ought our out over own per same shall she should since so
        some such than that the their them then there these they this those though through thus to
        too under unless until up upon us very was we were what when where whether which while who
        why will with within without would yes yet you your""",
    )
)


def cue(words: str, unspaced: str = "") -> re.Pattern[str]:
    """Matches any of the `|`-separated `words` whole, in any case, and `unspaced` ones anywhere."""
    return re.compile(rf"\b(?:{words})\b" + f"|{unspaced}" * bool(unspaced), re.IGNORECASE)


@lru_cache(maxsize=20_000)
def stem(word: str, language: str = "en") -> str:
    """Snowball's. Words that are to be compared must be stemmed as one `language`."""
    name = NAMES[language].lower()
    # A stemmer cannot be shared between threads, and costs little to make.
    return str(Stemmer(name if name in SNOWBALL else "english", 0).stemWord(word.casefold()))


def stems(text: str, language: str = "en") -> set[str]:
    """The stems of the words that carry meaning. In Chinese, each pair of characters."""
    words = re.findall(rf"[^\W\d_{HAN}]{{2,}}", text.casefold())
    pairs = re.findall(rf"(?=([{HAN}]{{2}}))", text)
    return {stem(word, language) for word in words if word not in FUNCTION_WORDS} | set(pairs)


def names(text: str) -> list[str]:
    """Runs of capitalised words, other than one that only opens a sentence."""
    runs = re.finditer(r"\b[A-Z][^\W\d_]*(?:\.[A-Z]\.?)*(?: [A-Z][^\W\d_]+)*", text)
    found = []
    for run in runs:
        words = run[0].split()
        opens = not re.search(r"[\w,;)] $|\($", text[: run.start()])
        if opens and len(words) == 1 and not words[0].isupper():
            continue
        if name := " ".join(word for word in words if word.casefold() not in FUNCTION_WORDS):
            found.append(name)
    return list(dict.fromkeys(found))
