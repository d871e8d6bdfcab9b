"""VTT and SRT: cues joined into each speaker's sentences, with the time that each starts."""

import html
import io
import re
from collections.abc import Iterator

import webvtt

from moot_knowledge.ingestion.speakers import NOT_A_PERSON
from moot_knowledge.language.detection import joint
from moot_knowledge.readers import plain
from moot_knowledge.readers.blocks import LABEL
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import decode

VOICE = re.compile(r"<v(?:\.\S+)?\s+([^>]+)>")
# Tags, positioning codes and sounds such as [applause].
NOT_SPEECH = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^}]*\}|\[[^\]]*\]|♪")
NEW_VOICE = re.compile(r">>+\s*|-\s+|-(?=[A-Z])")
ENDS = re.compile(r"[.!?。！？]\W*$")
# Automatic captions have no full stops, so a pause or this length ends a passage.
PAUSE_MILLISECONDS = 2000
PASSAGE_CHARACTERS = 400


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    text = decode(data, encoding).lstrip()
    form = "vtt" if text.startswith("WEBVTT") else "srt"
    builder = Builder()
    speaker: str | None = None
    shown: list[str] = []
    ended = run = 0
    for cue in webvtt.from_buffer(io.StringIO(text), format=form).captions:
        builder.mark(locator=cue.start.partition(".")[0])
        gap = cue.start_time.in_milliseconds() - ended
        lines = list(_lines(plain.shown(builder, "\n".join(cue.lines)).split("\n")))
        for n, (turn, name, said) in enumerate(lines):
            if n == 0 and said in shown[-1:] and gap <= 0:
                continue  # rolling captions repeat the line before
            changed = turn and (name is None or name != speaker)
            speaker = name if turn else speaker
            paused = n == 0 and gap >= PAUSE_MILLISECONDS and not said[0].islower()
            if changed or paused or run > PASSAGE_CHARACTERS or not builder.blocks:
                builder.add("passage", said, speaker)
                run = 0
            else:
                builder.extend(said, joint(shown[-1], said))
            run = 0 if ENDS.search(said) else run + len(said)
            shown = [said]
        ended = cue.end_time.in_milliseconds()
    yield builder.content()


def _lines(lines: list[str]) -> Iterator[tuple[bool, str | None, str]]:
    """For each line with speech: whether it opens a turn, whose, and the words."""
    turn, name = False, None
    for line in lines:
        said = html.unescape(NOT_SPEECH.sub("", line)).strip()
        if mark := NEW_VOICE.match(said):
            turn, said = True, said[mark.end() :]
        if voice := VOICE.search(line):
            turn, name = True, html.unescape(voice[1]).strip()
        elif (label := LABEL.match(said)) and not NOT_A_PERSON.search(label[1].casefold()):
            turn, name, said = True, label[1].strip(), said[label.end() :]
        if said:
            yield turn, name, said
            turn, name = False, None
