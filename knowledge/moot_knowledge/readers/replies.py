"""Tells an e-mail's own words from those that it quotes or forwards."""

import re
from collections.abc import Iterator
from itertools import groupby

from moot_knowledge.readers import plain
from moot_knowledge.readers.blocks import blocks
from moot_knowledge.readers.content import Builder
from moot_knowledge.readers.flow import Grid, Paragraph, Part, Style, Writer, text_of
from moot_knowledge.readers.web import markup, page

SOMEONE = "An earlier message"
QUOTE_MARKS = re.compile(r"(?: ?>)*")
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+")
# The header that mail programs put above a message that is forwarded, or quoted whole.
OPENING = r"^[ \t*]*+(?:From|Von|De|Da|Van|Från|Fra|Od|От|发件人|寄件者|差出人) ?[:：][ \t*]*+"
FROM = re.compile(rf"{OPENING}(\S.*)", re.MULTILINE)
FIELD = re.compile(r"^[ \t*]*+[^\W\d][\w -]{0,15}[:：]", re.MULTILINE)
# "-----Original Message-----", in any language.
DIVIDER = re.compile(r"^[ \t]*+-{4,}+ ?[^\W\d][^-\n]{3,40}-{4,}", re.MULTILINE)
HEADER = re.compile(
    rf"({DIVIDER.pattern}|{OPENING}\S.*(?:\n(?:{FIELD.pattern}|[^@\n]*+@).*)*)", re.MULTILINE
)
QUOTED = re.compile(r"^ ?> ?[^\W\d]", re.MULTILINE)
QUOTING = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote")
LINES_OF_HEADER = 5


def write(builder: Builder, text: str, html: bool, seen: set[int]) -> None:
    """A quoted paragraph that is in `seen`, from earlier in the mailbox, is not cited again."""
    parts = list(_from_html(builder, text) if html else _from_text(builder, text))
    for speaker, group in groupby(_attributed(parts), lambda pair: pair[0]):
        count = len(builder.blocks)
        Writer(builder).write([_once(part, bool(speaker), seen) for _, part in group])
        if speaker:
            builder.blocks[count:] = (
                block._replace(speaker=speaker, relayed=True) for block in builder.blocks[count:]
            )


def _once(part: Part, quoted: bool, seen: set[int]) -> Part:
    if isinstance(part, Grid):
        return part
    key = hash("".join(part.text.split()))
    if quoted and key in seen:
        return part._replace(style=Style(None))
    seen.add(key)
    return part


def _from_html(builder: Builder, text: str) -> Iterator[tuple[int, Part]]:
    """Each part, with how many quotations deep it stands."""
    for part in markup.Walker(builder, {}).parts(page.parse(text)):
        around = [part.origin, *part.origin.iterancestors()]
        # Gmail puts answers written between the quoted lines in its wrapper too.
        wrappers = (each for each in around if QUOTING.search(each.get("class", "")))
        depth = sum(each.tag == "blockquote" for each in around)
        depth = depth or any(each.find(".//blockquote") is None for each in wrappers)
        if isinstance(part, Paragraph) and (QUOTED.search(part.text) or FROM.search(part.text)):
            yield from ((depth + more, each) for more, each in _from_text(builder, part.text))
        else:
            yield depth, part


def _from_text(builder: Builder, text: str) -> Iterator[tuple[int, Part]]:
    marked = ((QUOTE_MARKS.match(line), line) for line in text.split("\n"))
    lines = ((marks[0].count(">"), line[marks.end() :]) for marks, line in marked if marks)
    for depth, group in groupby(lines, lambda pair: pair[0]):
        said = plain.shown(builder, "\n".join(line for _, line in group))
        for n, piece in enumerate(HEADER.split(said)):
            if n % 2:
                yield depth, Paragraph(piece)
                continue
            for block in blocks(piece):
                yield depth, Paragraph(piece[block.start : block.end], Style(block.shape))


def _introduces(text: str) -> bool:
    return text.rstrip().endswith((":", "：")) and text.strip().count("\n") < 2


def _attributed(parts: list[tuple[int, Part]]) -> Iterator[tuple[str | None, Part]]:
    """Each part with its author, which is None for the sender."""
    authors: dict[int, str | None] = {0: None}  # by depth
    for n, (depth, part) in enumerate(parts):
        text = _text(part)
        ahead = "\n".join(_text(each) for _, each in parts[n : n + LINES_OF_HEADER])
        deeper = n + 1 < len(parts) and parts[n + 1][0] > depth
        if sender := _sender(text, ahead):
            authors[depth] = sender
            yield sender, Paragraph(text, Style(None)) if HEADER.fullmatch(text) else part
            continue
        if DIVIDER.match(text) and ADDRESS.search(ahead):
            authors[depth] = SOMEONE
        elif deeper and _introduces(text) and re.search(r"\d|@", text):
            address = ADDRESS.search(text)
            authors[parts[n + 1][0]] = address[0] if address else SOMEONE
        yield authors.get(depth, SOMEONE), part


def _sender(text: str, ahead: str) -> str | None:
    """Whom a header names. "From: Alby" over "To: Brenn" may as well be a journey."""
    found = FROM.search(text)
    if not found or len(FIELD.findall(ahead)) < (2 if ADDRESS.search(ahead) else 4):
        return None
    name = re.split(r"[<\[]", found[1])[0].strip("\"' *")
    address = ADDRESS.search(found[1])
    return name[:100] or (address[0] if address else SOMEONE)


def _text(part: Part) -> str:
    if isinstance(part, Paragraph):
        return part.text
    return "\n".join(" ".join(text_of(box.parts) for box in row) for row in part.rows)
