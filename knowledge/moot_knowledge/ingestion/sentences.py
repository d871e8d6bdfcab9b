"""Finds the sentences of a document that may be cited, each with its speaker and context."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

from moot_knowledge.ingestion.folders import Document
from moot_knowledge.ingestion.speakers import Voice, credits_another, named_voices, voices
from moot_knowledge.language.detection import language_of
from moot_knowledge.readers.blocks import LABEL, MAX_SENTENCE, Block, blocks
from moot_knowledge.readers.content import Mark

MIN_WORDS = 4
CONTEXT_CHARACTERS = 400
COLONS = (":", "：")
QUOTES = '"“”„«»「」'
OPENING_QUOTES = tuple('"“„«»「')
WHOLE = ("sentence", "row")

WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_]{2,}")
REFERENCE_HEADING = re.compile(
    r"[\W\d]*(references?( list)?|bibliography|works cited|literature cited|further reading"
    r"|sources|(table of )?contents|literatur(verzeichnis)?|quellen(verzeichnis)?"
    r"|inhalt(sverzeichnis)?|参考(文献|资料)|目录)\W*",
    re.IGNORECASE,
)
CONTENTS = re.compile("contents|inhalt|目录", re.IGNORECASE)
REFERENCE_ENTRY = re.compile(
    r"\[\^?\d+\]:? |[A-Z][\w'’-]+,? (?:[A-Z]\.[ -]?){1,3}.{0,200}?\(\d{4}[a-z]?\)[.,:]"
    r"|[A-Z][\w'’-]+, (?:[A-Z]\.[ -]?){1,3}.{0,300}?\b\d{4}\b"
)
REPORTING = re.compile(
    r"\b(said|says?|wrote|writes|stated|states that|told|put it|quot(e|ed|ing)|concluded?s?"
    r"|argued?s?|claim(s|ed)|warn(s|ed)|declared|noted|words|according to"
    r"|sagten?|schrieb(en)?|erklärten?|warnten?|laut|zufolge)\b|(说|表示|指出|写道|声称)[：:]",
    re.IGNORECASE,
)
# Someone else's view, retold: "critics argue that", "according to the bank".
RETOLD = re.compile(
    r"\b[Aa]ccording to\b|(?<!\bI )(?<!\b[Ww]e )(?<!\bI have )(?<!\bto )(?<!\bis )(?<!\bbe )"
    r"\b(said|says|argues?|argued|contends?|claims? that|claimed|warned|asserts?|asserted"
    r"|concluded that|believes? that|fear that|(?:warn|caution)s? that|pointed out"
    r"|advice (?:is|was) that)\b"
    r"|(?<![Mm]y )(?<![Oo]ur )\bargument\b.{0,150}\b(?:is|goes|holds|runs) that\b"
    r"|\b[Ii]t is (?:\w+ )?(?:said|argued|claimed) that\b"
    r"|\b(?:[Ll]aut (?:de[mnr]|eine[mr]|[A-Z]\w+)|zufolge|(?<![Ii]ch )sagte|behaupte[nt])\b"
    r"|据.{1,12}(?:称|报道)|声称|(?<![我们])(?:表示|认为)，"
)
LONG_QUOTATION = re.compile(
    r"[\"“](?:[^\"“”\s]+\s+){5,}[^\"“”]*(?:[\"”]|$)|[„»](?:[^“«\s]+\s+){5}|[“「][\u3400-\u9fff，]{10}"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    end: int
    speaker: str | None
    context: str
    second_hand: bool
    page: int | None = None
    locator: str | None = None


def sentences(document: Document) -> Iterator[Sentence]:
    text = document.text
    parts = list(_outside_reference_lists(document))
    cast = voices(
        [text[b.start : b.end] for b in parts if b.shape not in WHOLE], document.publisher
    )
    turns = [(b.speaker, text[b.start : b.end]) for b in parts if b.speaker]
    named = named_voices(turns, document.publisher)
    voice = Voice(document.publisher)
    before = lead_in = ""
    for block in parts:
        start = block.start
        label = LABEL.match(text[start : block.end])
        previous = voice
        if named:
            voice = named.get(block.speaker or "", Voice(None))
        elif label and label[1].strip() in cast and block.shape not in WHOLE:
            voice, start = cast[label[1].strip()], start + label.end()
        if before and voice != previous:
            before = f"{previous.name or 'Another speaker'}: {before}"
        if block.shape != "item":
            lead_in = before if before.endswith(COLONS) else ""
        # What introduces a quotation stays with each of its sentences.
        introduced = bool(lead_in and REPORTING.search(lead_in))
        quoted = block.shape == "quote" or introduced
        introduction = lead_in or before
        inside = False
        for begin, end in _spans(document, block, start):
            said = text[begin:end]
            opens = said.startswith(OPENING_QUOTES)
            within = quoted or inside
            if not voice.asking and _citable(said, block):
                first_item = block.shape == "item" and begin == start and lead_in
                context = introduction if within or first_item else before
                retold = opens or RETOLD.search(said) or LONG_QUOTATION.search(said)
                context = " ".join(context.split())[-CONTEXT_CHARACTERS:]
                second_hand = bool(within or retold or credits_another(said, voice.name))
                _, page, locator = _mark(document, begin)
                yield Sentence(said, begin, end, voice.name, context, second_hand, page, locator)
            if sum(map(said.count, QUOTES)) % 2:
                inside = not inside
                if inside and not quoted:
                    introduction = before if opens else said
            if block.shape != "row":  # every row keeps what introduced its table
                before = said
        if before.endswith(COLONS) and block.shape != "item":
            lead_in = before


def _mark(document: Document, offset: int) -> Mark:
    after = bisect_right(document.marks, offset, key=lambda mark: mark.offset)
    return document.marks[after - 1] if after else Mark(0)


def _outside_reference_lists(document: Document) -> Iterator[Block]:
    listing = False
    for block in blocks(document.text) if document.blocks is None else document.blocks:
        body = document.text[block.start : block.end]
        if block.shape == "sentence":
            yield block
        elif REFERENCE_HEADING.fullmatch(body.split("\n")[0]):
            # A table of contents in plain text has no heading to end it.
            listing = block.shape == "heading" or not CONTENTS.search(body.split("\n")[0])
        elif block.shape == "heading":
            listing = False
        elif not listing and not REFERENCE_ENTRY.match(body):
            yield block


def _spans(document: Document, block: Block, start: int) -> Iterator[tuple[int, int]]:
    if block.shape in WHOLE:
        yield start, block.end
        return
    # Line breaks inside a block are wrapping. Spaces take their place, so offsets hold.
    flat = re.sub(r"\n[ >]*", lambda match: " " * len(match[0]), document.text[start : block.end])
    for found in sentencex.get_sentence_boundaries(language_of(flat, document.language), flat):
        piece = flat[found["start_index"] : found["end_index"]]
        if piece.strip():
            begin = start + found["start_index"] + len(piece) - len(piece.lstrip())
            yield begin, begin + len(piece.strip())


def _citable(sentence: str, block: Block) -> bool:
    """A statement: not a question, a lead-in, a title or a scrap."""
    words = WORD.findall(sentence)
    ending = sentence.rstrip("\"”“'’)]*_«»」』）")[-1:]
    if block.shape in WHOLE:
        return block.shape == "row" or (bool(words) and ending not in "?？")
    if len(words) < MIN_WORDS or len(sentence) > MAX_SENTENCE or ending in "?？:：":
        return False
    if block.shape == "passage":
        return True
    capitalised = sum(word[0].isupper() for word in words[1:]) / len(words)
    return ending in ".!;。！；" or (len(words) >= 2 * MIN_WORDS and capitalised < 0.3)
