"""Finds the sentences of a document that may be cited, each with its speaker and context."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

import sentencex

from moot_graph.errors import one_line
from moot_knowledge.ingestion import reference_lists, unpunctuated
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.ingestion.speakers import Voice, credits_another, named_voices, voices
from moot_knowledge.language.detection import MANY_WORDS, rough_language
from moot_knowledge.readers.blocks import LABEL, MAX_SENTENCE, Block, blocks
from moot_knowledge.readers.content import Mark

MIN_WORDS = 4
LONGEST = 4 * MAX_SENTENCE  # characters. A longer sentence is cited in pieces
CONTEXT_CHARACTERS = 400
SAMPLE = 300  # characters of a paragraph that tell its language
COLONS = (":", "：")
QUOTES = '"“”„«»「」'
OPENING_QUOTES = tuple('"“„«»「')
NAMED = 3  # of the sentences that are too long
UNCLEAR = "\ufffd"  # what a printed page has for a word that could not be made out
WHOLE = ("sentence", "row")

WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_]{2,}")
# A share, a sum of money, or a figure after its label, as in "Beds: 40".
MEASURE = re.compile(r"\d ?[%€]|[$€£¥] ?\d|^[^\d:：]+[:：] ?\d[\d,.]*(?: ?[a-z]+)?\.?$")
ENCLOSING = re.compile(f"[{QUOTES}()\\[\\]‘’']")
# Stops at which the splitter would end a sentence that goes on: "Weir et al. [12] found".
SHORTENED = re.compile(
    r"(?<=\bet\sal)\.(?=[*_]*(?:\s*(?:\[[^\[\]]{1,40}\]|\([^()]{1,40}\)))*+\s*[a-z\d,;:.])"
    r"|(?<=\b[Aa]pprox)\.(?=\s[\d$€£])"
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
    ocr: bool = False


@dataclass
class Omitted:
    """What `sentences` passed over although it is text, for the report to name."""

    too_long: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    contents: bool = False

    @property
    def note(self) -> str | None:
        if not (count := len(self.too_long)):
            return None
        what = "a sentence" if count == 1 else f"{count:,} sentences"
        starts = ", ".join([*self.too_long[:NAMED], *["…"] * (count > NAMED)])
        return f"{what} of over {LONGEST:,} characters without a space cannot be cited: {starts}"

    @property
    def lists(self) -> str | None:
        named = ["a table of contents"] * self.contents
        if count := len(self.references):
            what = "a reference" if count == 1 else f"{count:,} references, starting with"
            named.append(f"{what} {self.references[0]}")
        return " and ".join(named) or None


def sentences(document: Document, omitted: Omitted | None = None) -> Iterator[Sentence]:
    text, omitted = document.text, omitted or Omitted()
    parts = list(_outside_lists(document, omitted))
    own = [block for block in parts if not block.relayed]
    prose = [text[b.start : b.end] for b in own if b.shape not in WHOLE]
    cast = voices(prose, document.publisher)
    turns = [(b.speaker, text[b.start : b.end]) for b in own if b.speaker]
    named = named_voices(turns, document.publisher)
    # With "Question:" as its only label, as in a paper's summary, the rest is the author's.
    unanswered = all(one.asking for one in cast.values())
    spoken = unpunctuated.is_all_of(prose)
    voice = speaking = Voice(document.publisher)
    before = lead_in = ""
    for block in parts:
        if block.shape == "footnote":  # it does not follow from the text that is stored before it
            before, speaking = "", Voice(document.publisher)
        start = block.start
        label = LABEL.match(text[start : block.end])
        previous = voice
        if named:
            speaking = named.get(block.speaker or "", Voice(None))
        elif label and label[1].strip() in cast and block.shape not in WHOLE and not block.relayed:
            speaking, start = cast[label[1].strip()], start + label.end()
        elif speaking.asking and unanswered and before.endswith(("?", "？")):
            speaking = Voice(document.publisher)
        voice = Voice(block.speaker) if block.relayed else speaking
        if before and voice != previous:
            before = f"{previous.name or 'Another speaker'}: {before}"
        if block.shape != "item":
            lead_in = before if before.endswith(COLONS) else ""
        # What introduces a quotation stays with each of its sentences.
        introduced = bool(lead_in and REPORTING.search(lead_in))
        quoted = block.shape == "quote" or block.relayed or introduced
        introduction = lead_in or before
        inside = False
        for begin, end, piece in _spans(document, block, start, spoken):
            said = text[begin:end]
            opens = said.startswith(OPENING_QUOTES)
            within = quoted or inside
            _, page, locator = _mark(document, begin)
            if voice.asking or (page and UNCLEAR in said):
                pass
            elif len(said) > LONGEST and block.shape not in WHOLE:
                omitted.too_long.append(_start(document, begin))
            elif _citable(said, block, piece, spoken and said != document.title, bool(lead_in)):
                first_item = block.shape == "item" and begin == start and lead_in
                context = introduction if within or first_item else before
                retold = opens or RETOLD.search(said) or LONG_QUOTATION.search(said)
                context = " ".join(context.split())[-CONTEXT_CHARACTERS:]
                second_hand = bool(within or retold or credits_another(said, voice.name))
                where = (page, locator, block.ocr)
                yield Sentence(said, begin, end, voice.name, context, second_hand, *where)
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


def _start(document: Document, offset: int) -> str:
    """Enough for a person to find the place."""
    page = _mark(document, offset).page
    words = one_line(document.text[offset : offset + 200].partition("\n\n")[0], 50)
    return f"“{words}”" + (f" on page {page}" if page else "")


def _outside_lists(document: Document, omitted: Omitted) -> Iterator[Block]:
    found = blocks(document.text) if document.blocks is None else document.blocks
    for block, kind in zip(found, reference_lists.kinds(document.text, found), strict=True):
        if kind == "references":
            omitted.references.append("" if omitted.references else _start(document, block.start))
            if block.shape == "footnote":
                yield from _remarks(document, block)
        elif kind == "contents":
            omitted.contents = True
        elif block.shape != "heading":
            yield block


def _remarks(document: Document, footnote: Block) -> Iterator[Block]:
    text = document.text
    for start, end, _ in _spans(document, footnote, footnote.start, spoken=False):
        if reference_lists.is_remark(text[start:end], text[footnote.start : footnote.end]):
            yield footnote._replace(start=start, end=end)


def _spans(
    document: Document, block: Block, start: int, spoken: bool
) -> Iterator[tuple[int, int, bool]]:
    """Each with whether it is a piece of speech that has no full stops."""
    if block.shape in WHOLE:
        yield start, block.end, False
        return
    text = document.text
    # Line breaks inside a block are wrapping. Spaces take their place, so offsets hold.
    flat = re.sub(r"\n[ >]*", lambda match: " " * len(match[0]), text[start : block.end])
    language = rough_language(flat[:SAMPLE], MANY_WORDS) or document.language
    for first, last in _split(flat, language):
        if last - first > LONGEST or unpunctuated.runs_on(flat[first:last], spoken):
            pieces = unpunctuated.pieces(text, start + first, start + last)
            yield from ((begin, end, True) for begin, end in pieces)
        else:
            yield start + first, start + last, False


def _split(flat: str, language: str, inner: bool = False) -> Iterator[tuple[int, int]]:
    # The splitter keeps a quotation or a bracket whole, however long. `inner` hides their marks.
    shown = ENCLOSING.sub(lambda mark: _hidden(flat, mark.start()), flat) if inner else flat
    shown = SHORTENED.sub(",", shown)
    for found in sentencex.get_sentence_boundaries(language, shown):
        piece = flat[found["start_index"] : found["end_index"]]
        begin, piece = found["start_index"] + len(piece) - len(piece.lstrip()), piece.strip()
        if len(piece) > MAX_SENTENCE and not inner:
            yield from ((begin + a, begin + b) for a, b in _split(piece, language, inner=True))
        elif piece:
            yield begin, begin + len(piece)


def _hidden(text: str, at: int) -> str:
    """What keeps a mark with the sentence that it opens or closes."""
    return "." if at and text[at - 1] in ".!?" else "A"


def _citable(sentence: str, block: Block, piece: bool, spoken: bool, led_in: bool) -> bool:
    """A statement: not a question, a bare lead-in, a title or a scrap."""
    words = WORD.findall(sentence)
    ending = sentence.rstrip("\"”“'’)]*_«»」』）")[-1:]
    if block.shape in WHOLE:
        return block.shape == "row" or (bool(words) and ending not in "?？")
    if not words or ending in "?？":
        return False
    if MEASURE.search(sentence):
        return True
    if ending in COLONS:
        return len(words) >= 2 * MIN_WORDS and not sentence.isupper()
    if block.shape == "item" and led_in:
        return True
    stopped = ending in ".!;。！；"
    if len(words) < MIN_WORDS:  # "Nobody died." is a statement, and "Table 3." is not
        return stopped and any(not word[0].isupper() for word in words[1:])
    if block.shape == "passage" or piece or stopped or sentence[0].islower():
        return True
    capitalised = sum(word[0].isupper() for word in words[1:]) / len(words)
    if spoken and not block.table:
        return capitalised < 0.5
    return (block.shape == "item" or len(words) >= 2 * MIN_WORDS) and capitalised < 0.3
