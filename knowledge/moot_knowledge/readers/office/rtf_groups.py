"""RTF's syntax: groups in braces that hold control words and text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moot_knowledge.readers.file_text import Unreadable

MAX_DEPTH = 200
TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?"
    r"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\(?P<sign>.)|[{}]",
    re.DOTALL,
)
ESCAPE = re.compile(r"\\'(..)|\\(.)|[\r\n]")


class Word(NamedTuple):
    name: str
    number: int | None = None


class Group(NamedTuple):
    """Its text is bytes, whose code page depends on the font."""

    items: list["Word | bytes | Group"]

    @property
    def name(self) -> str:
        """Its first word says what a group is for."""
        words = (item.name for item in self.items[:2] if isinstance(item, Word))
        first = self.items[0] if self.items else None
        return next((name for name in words if name != "*"), "") if isinstance(first, Word) else ""

    @property
    def optional(self) -> bool:
        """A reader that does not know such a group passes over it."""
        return self.items[:1] == [Word("*")]

    def groups(self) -> list["Group"]:
        return [item for item in self.items if isinstance(item, Group)]

    def within(self, *names: str) -> Iterator["Group"]:
        """The outermost groups with one of these names."""
        for group in self.groups():
            yield from [group] if group.name in names else group.within(*names)

    def raw(self) -> bytes:
        pieces = (item.raw() if isinstance(item, Group) else item for item in self.items)
        return b"".join(piece for piece in pieces if isinstance(piece, bytes))


def parse(data: bytes) -> Group:
    source = data.decode("latin-1")
    if (at := source.find("{\\rtf", 0, 100)) < 0:
        raise ValueError("it does not start as RTF does")
    opened = [Group([])]
    while token := TOKEN.match(source, at):
        at, items = token.end(), opened[-1].items
        if token["word"] == "bin":
            at += max(int(token["number"] or 0), 0)
        elif name := token["word"] or token["sign"]:
            items.append(Word(name, int(token["number"]) if token["number"] else None))
        elif token["text"]:
            if text := ESCAPE.sub(_unescaped, token["text"]):
                items.append(text.encode("latin-1"))
        elif token[0] == "{":
            if len(opened) > MAX_DEPTH:
                raise Unreadable(f"it is corrupt: its groups are nested over {MAX_DEPTH} deep")
            opened.append(Group([]))
            items.append(opened[-1])
        elif len(opened) > 2:
            opened.pop()
        elif source[at:].strip("\0\x1a} \r\n\t"):
            raise ValueError("text follows its last brace")
        else:
            return opened[1]
    raise ValueError("it ends too soon")


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else escape[2] or ""
