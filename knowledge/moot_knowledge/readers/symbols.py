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


def drawn(text: str, font: str) -> str:
    """`text` as `font` shows it. A sign that cannot be named leaves a mark, not a gap."""
    if table := FONTS.get(font.casefold().removesuffix(" mt")):
        text = IN_PRIVATE.sub(lambda sign: chr(ord(sign[0]) - PRIVATE), text)
        return text.translate(table)
    # Text that was pasted without its font nearly always came from Symbol.
    return IN_PRIVATE.sub(lambda sign: SYMBOL.get(ord(sign[0]) - PRIVATE, "\ufffd"), text)
