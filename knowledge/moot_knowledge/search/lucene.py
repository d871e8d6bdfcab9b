"""Turns any text into a full-text query that has no operators but ours."""

import re

from moot_knowledge.language.words import FUNCTION_WORDS, stem

HAN = r"[\u3400-\u9fff]"
# "0.5" and "1,000" are one token in the index.
WORD = re.compile(rf"{HAN}+|(?:(?!{HAN})[^\W_]|(?<=\d)[.,](?=\d))+")
TITLE_WEIGHT = 0.5
MAX_TERMS = 200  # Lucene refuses a query of over 1,024 clauses


def terms(text: str) -> list[str]:
    """Its words. Chinese has no spaces, so each two neighbouring characters count as one."""
    found = []
    for word in WORD.findall(text.lower()):
        if re.match(HAN, word) and len(word) > 2:
            found += [word[n : n + 2] for n in range(len(word) - 1)]
        elif word not in FUNCTION_WORDS:
            found.append(word)
    return list(dict.fromkeys(found))


def stems(text: str, language: str) -> set[str]:
    return {stem(term, language) for term in terms(text)}


def query(text: str) -> str:
    """Empty if `text` has no word to look for."""
    phrases = " ".join(f'"{term}"' for term in terms(text)[:MAX_TERMS])
    return phrases and f"text:({phrases}) title:({phrases})^{TITLE_WEIGHT}"
