"""Fonts such as Symbol and Wingdings, in which the letter m is drawn as µ."""

import re

from mammoth.docx.dingbats import dingbats

FONTS: dict[str, dict[int, str]] = {}
for (_font, _code), _point in dingbats.items():
    FONTS.setdefault(_font.casefold(), {})[_code] = chr(_point)
SYMBOL = FONTS["symbol"]
# Windows stores such a font's characters at this distance, in Unicode's private area.
PRIVATE = 0xF000
IN_PRIVATE = re.compile("[\uf020-\uf0ff]")
FIELD = re.compile(r'\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})(?:.*\\f\s*"([^"]*)")?', re.IGNORECASE)


def drawn(text: str, font: str) -> str:
    """`text` as `font` shows it."""
    table = _table(font)
    return signs(text.translate(table) if table else text, font)


def signs(text: str, font: str) -> str:
    """Names only what is stored as a sign. Without its font, it is nearly always Symbol's."""
    table = _table(font) or SYMBOL
    return IN_PRIVATE.sub(lambda sign: table.get(ord(sign[0]) - PRIVATE, "\ufffd"), text)


def of_field(code: str) -> str:
    """The sign that a SYMBOL field stands for, as older Word files have them."""
    if not (field := FIELD.match(code)):
        return ""
    return drawn(chr(int(field[1], 16 if "x" in field[1].casefold() else 10)), field[2] or "")


def _table(font: str) -> dict[int, str] | None:
    return FONTS.get(font.casefold().removesuffix(" mt"))
