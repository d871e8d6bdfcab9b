"""Who is speaking in a transcript, and who is only asking."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from moot_knowledge.readers.blocks import LABEL

ASKS = re.compile(
    r"\b(q|questions?|journalist|jrnlst|journo|reporter|interviewer|host|presenter|compere"
    r"|moderator|caller|audience|frage|moderatorin|journalistin|interviewerin)\b"
    r"|^问$|记者|主持人|提问"
)
NOT_A_PERSON = re.compile(
    r"\b(notes?|sources?|figure|table|tel|fax|e-?mail|date|subjects?|to|from|re|cc|examples?"
    r"|summary|title|warning|important|results?|conclusions?|background|methods?|findings?|step"
    r"|purpose|objectives?|recommendations?|status|update|action|decision|pros?|cons?|costs?"
    r"|risks?|benefits?|conference|information|hinweis|anmerkung|quellen?|beispiel|abbildung"
    r"|tabelle|ergebnis(se)?|fazit|ziel|datum|betreff|achtung|wichtig)\b|^注|例如|比如|来源|[说称示出道]$"
)
# "Speaker 2" and "P2" are people. "Pathway 3" and "Option 1" are not.
NUMBERED_THING = re.compile(
    r"(?!(?:speaker|participant|respondent|interview\w+|caller|person|voice|witness|student|guest"
    r"|journalist|reporter|question|sprecher\w*|teilnehmer\w*|befragte\w*|frage)\W*\d)\w{3}.*\d$"
)
# An interviewer ends this share of turns, or more, with a question.
ASKING_SHARE = 0.3
# A first word is capitalised anyway, so it is taken for no name.
ATTRIBUTED = re.compile(
    r"(?<=\w )((?:[A-Z]\w+ ){1,5})(?:has |have )?"
    r"(?:estimat(?:es?|ed)|finds?|found|report(?:s|ed)?|calculat(?:es?|ed)) that\b"
)


@dataclass(frozen=True)
class Voice:
    name: str | None
    asking: bool = False


def voices(paragraphs: Sequence[str], publisher: str | None) -> dict[str, Voice]:
    """The voice behind each speaker label. Empty when the text is not a transcript."""
    turns: dict[str, list[str]] = defaultdict(list)
    label = None
    for text in paragraphs:
        if (match := LABEL.match(text)) and _is_person(match[1].strip().casefold()):
            label = match[1].strip()
            turns[label].append(text)
        elif label:
            turns[label][-1] = text  # only how a turn ends is needed
    if not _is_transcript(Counter({label: len(ends) for label, ends in turns.items()})):
        return {}
    return {label: _voice(label, ends, publisher) for label, ends in turns.items()}


def named_voices(turns: Sequence[tuple[str, str]], publisher: str | None) -> dict[str, Voice]:
    """The voices of a file that names the speaker of each passage."""
    endings: dict[str, list[str]] = defaultdict(list)
    for name, passages in groupby(turns, lambda turn: turn[0]):
        endings[name].append(list(passages)[-1][1])
    if len(endings) == 1:  # a lone speaker interviews no one
        endings = {name: [""] for name in endings}
    return {name: _voice(name, ends, publisher) for name, ends in endings.items()}


def _is_person(label: str) -> bool:
    return not (NOT_A_PERSON.search(label) or NUMBERED_THING.match(label))


def _is_transcript(turns: Counter[str]) -> bool:
    if any(ASKS.search(label.casefold()) for label in turns):
        return True
    # Chinese has no capitals to tell a name from any other word before a colon.
    turns = Counter({label: n for label, n in turns.items() if label[0].isupper()})
    return len(turns) > 1 and (max(turns.values()) > 1 or all(map(str.isupper, turns)))


def _voice(label: str, endings: Sequence[str], publisher: str | None) -> Voice:
    name = label.title() if label.isupper() and len(label) > 3 else label
    if label.casefold() in ("a", "answer", "antwort", "答") or _is_publisher(
        label, publisher or ""
    ):
        return Voice(publisher)
    questions = sum(text.rstrip("\"”' ").endswith(("?", "？")) for text in endings)
    asking = bool(ASKS.search(label.casefold())) or questions / len(endings) >= ASKING_SHARE
    return Voice(name, asking)


def _is_publisher(label: str, publisher: str) -> bool:
    """ "PM" and "Howard" are "Prime Minister (John Howard)"; "Minister" alone is not."""
    words, said = re.findall(r"\w+", publisher.casefold()), re.findall(r"\w+", label.casefold())
    if not words:
        return False
    initials = "".join(word[0] for word in words)
    if len(said) == 1 and len(said[0]) > 1 and initials.startswith(said[0]):
        return True
    return said == words[: len(said)] or (said[-1] == words[-1] and set(said) <= set(words))


def credits_another(sentence: str, speaker: str | None) -> bool:
    """Whether a finding is a named body's, and that body is not the speaker."""
    found = ATTRIBUTED.search(sentence)
    return bool(found and not set(found[1].split()) & set(re.findall(r"\w+", speaker or "")))
