"""Tells a text's language with Lingua. A question is enough."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lingua import LanguageDetector

SAMPLE_CHARACTERS = 4000
NAMES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "nl": "Dutch",
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
    "ru": "Russian",
    "el": "Greek",
    "ar": "Arabic",
    "he": "Hebrew",
    "hi": "Hindi",
    "th": "Thai",
}
HAN = "\u3400-\u9fff"
UNSPACED = re.compile(f"[{HAN}\u3000-\u30ff\uff00-\uffef]")
LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
# Not an acronym or a code, such as "HIV" or "BlaER1", which belong to no language.
LATIN_WORD = re.compile(rf"(?<![{LATIN}\d])[{LATIN}][a-zß-öø-ɏ]*(?![{LATIN}\d])")
# One match is about one word. One or two Greek letters are a symbol.
OTHER_WORD = re.compile(
    rf"[{HAN}\u3040-\u30ff]|[\uac00-\ud7af]{{1,3}}|[\u0e00-\u0e7f]{{1,5}}"
    r"|[\u0370-\u03ff]{3,}|[\u0400-\u06ff\u0900-\u097f]+"
)
FEW_WORDS = 5
MANY_WORDS = 20
# How many times as likely as the default another language must be, on a short text.
ODDS = 2


def language_of(text: str, default: str = "en") -> str:
    """An ISO 639-1 code from `NAMES`, or `default` where nothing speaks for another.

    Lingua's full models take 30 MB and a third of a second for each language. So its small ones
    guess first. Only a short text in doubt loads that guess, English and German in full.
    """
    words, latin = _words(text)
    guess = _likeliest(words) or default
    if not (words and latin) or len(words) >= (FEW_WORDS if guess == default else MANY_WORDS):
        return guess
    odds = _confidences(words, tuple(sorted({"en", "de", default, guess})), full=True)
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] > ODDS * odds[default] else default


def rough_language(text: str, words: int = FEW_WORDS) -> str | None:
    """By the small models alone, for many texts. None for Latin script with too few `words`."""
    found, latin = _words(text)
    return None if latin and len(found) < words else _likeliest(found)


def _words(text: str) -> tuple[list[str], bool]:
    """Those in the script that most are in, and whether that is Latin."""
    sample = text[:SAMPLE_CHARACTERS]
    latin = LATIN_WORD.findall(sample.lower() if sample.isupper() else sample)
    other = [] if sample.isascii() else OTHER_WORD.findall(sample)
    # Joined, since kana make the characters around them Japanese.
    return (["".join(other)], False) if len(other) > len(latin) else (latin, True)


def _likeliest(words: list[str]) -> str | None:
    odds = _confidences(words, tuple(NAMES), full=False)
    return max(odds, key=odds.__getitem__) if any(odds.values()) else None


def _confidences(words: list[str], languages: tuple[str, ...], full: bool) -> dict[str, float]:
    found = _detector(languages, full).compute_language_confidence_values(" ".join(words))
    return {one.language.iso_code_639_1.name.lower(): one.value for one in found}


@cache
def _detector(languages: tuple[str, ...], full: bool) -> "LanguageDetector":
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    builder = LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, languages))
    return (builder if full else builder.with_low_accuracy_mode()).build()


def joint(above: str, below: str) -> str:
    """What goes between two wrapped lines: Chinese and Japanese put no space between words."""
    return "" if UNSPACED.match(above[-1:]) and UNSPACED.match(below[:1]) else " "
