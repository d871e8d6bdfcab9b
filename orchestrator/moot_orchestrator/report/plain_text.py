"""Users' and models' text, made safe to show."""

import re

# What could become a link, an image, HTML, emphasis or code.
MARKUP = re.compile(r"[\\*`<]|\](?=[(:])|(?<!\w)_|&(?=#?\w+;)")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def plain(text: str) -> str:
    """One line, with nothing that a terminal would act on."""
    return CONTROL.sub("", " ".join(text.split()))


def spaced(text: str) -> str:
    """As `plain`, for a part of a line: a space at either end stays."""
    return CONTROL.sub("", re.sub(r"\s+", " ", text))


def capital(text: str) -> str:
    """As at the start of a sentence. A name such as eBay keeps its spelling."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def escaped(text: str) -> str:
    """Makes Markdown show `plain` text as it is."""
    return MARKUP.sub(r"\\\g<0>", text)
