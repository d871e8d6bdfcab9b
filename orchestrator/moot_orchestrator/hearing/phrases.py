"""A model's own words go into a brief only where they add no figure and no name."""

from moot_knowledge.language.words import stems
from moot_knowledge.proof import wording

MAX_CHARACTERS = 300


def usable(written: str, known: str) -> str | None:
    """`known` is all that the writer was shown."""
    text = " ".join(written.split()).rstrip(".,; ")
    empty = len(stems(text)) < 2 or "..." in text or len(text) > MAX_CHARACTERS
    return None if empty or any(wording.inventions(text, known, "")) else text


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!。？！")


def clause(text: str, known: str) -> str:
    """With a small first letter, unless it starts with a name."""
    first = text.split()[0]
    is_name = not first[1:].islower() and len(first) > 1
    common = not is_name and wording.is_common(first.lower(), known)
    return (text[0].lower() + text[1:] if common else text).rstrip(".")
