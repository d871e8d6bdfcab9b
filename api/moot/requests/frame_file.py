"""A frame as a file to edit: lines of `Label: text`, in which nothing needs quoting."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from moot.requests.frame_draft import FrameDraft
from moot_graph.errors import BadInput, one_line
from moot_knowledge.readers.file_text import Unreadable, read_text

MAX_CHARACTERS = 500_000
HEADING = """\
# Edit this frame, then argue it with `moot debate --frame FILE` and the same documents.
# Genre is proposal, fact, choice or open. The motion is what evidence "for" bears out.
# A choice has 2 to 5 lines of "Option: …". The lines below an issue may be left out.
# Weight is main (nothing is decided without it), decisive or minor.
# Causal is yes if the issue asks what something does, and no if it asks how things stand.
"""
# People add bullets and numbers, and a Chinese keyboard has a colon of its own.
LABELLED = re.compile(r"[-*•\d.)\s]*([a-z]+)[\s\d]*[:\uff1a](.*)", re.IGNORECASE)
OF_THE_FRAME = ("question", "genre", "motion", "language")
OF_AN_ISSUE = ("weight", "causal")
LISTS = {"option": "options", "issue": "issues", "search": "searches"}
WORDS = ("genre", *OF_AN_ISSUE)  # whose values are moot's own, in any case

Place = tuple[str | int, ...]  # as pydantic names a field


def text(draft: FrameDraft) -> str:
    own = [(name, getattr(draft, name)) for name in OF_THE_FRAME]
    blocks = [
        [f"{name.title()}: {value}" for name, value in own if value],
        [f"Option: {option}" for option in draft.options],
        *(
            [
                f"Issue: {issue.text}",
                f"  Weight: {issue.weight}",
                f"  Causal: {'yes' if issue.causal else 'no'}",
                *(f"  Search: {search}" for search in issue.searches),
            ]
            for issue in draft.issues
        ),
    ]
    return HEADING + "".join("\n" + "\n".join(block) + "\n" for block in blocks if block)


def read(path: Path) -> FrameDraft:
    """What `text` writes, or the JSON of `moot frame --json`."""
    try:
        content = read_text(path)
    except Unreadable as error:
        raise BadInput(f"{path}: {error}.") from error
    if len(content) > MAX_CHARACTERS or content.startswith("{\\rtf"):
        raise BadInput(f"{path} is no frame. Save what `moot frame` prints as plain text.")
    lines: dict[Place, int] = {}
    try:
        is_json = content.lstrip().startswith("{")
        return FrameDraft.model_validate(
            json.loads(content) if is_json else _fields(path, content, lines)
        )
    except ValidationError as error:
        problem = error.errors()[0]
        line = f", line {lines[problem['loc']]}" if problem["loc"] in lines else ""
        raise BadInput(f"{path}{line}: {fault(error)}") from error
    except (json.JSONDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: {one_line(error)}. Correct the JSON.") from error


def fault(error: ValidationError) -> str:
    """Names the field, counting from 1 as a person does."""
    problem = error.errors()[0]
    field = " ".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    return one_line(f"{field}: {problem['msg']}." if field else f"{problem['msg']}.", 400)


def _fields(path: Path, content: str, lines: dict[Place, int]) -> dict[str, Any]:
    """Fills in `lines` with where each value stood."""
    fields: dict[str, Any] = {}
    for number, line in enumerate(map(str.strip, content.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        found, here = LABELLED.fullmatch(line), f"{path}, line {number}"
        label, value = (found[1].lower(), found[2].strip()) if found else ("", "")
        if label not in (known := (*OF_THE_FRAME, *LISTS, *OF_AN_ISSUE)):
            raise BadInput(
                f'{here}: "{one_line(line, 40)}" has no label. Join it to the line above, or '
                f"start it with one of {', '.join(f'{name.title()}:' for name in known)}"
            )
        owner, place = fields, tuple[str | int, ...]()
        if label in (*OF_AN_ISSUE, "search"):
            if not (issues := fields.get("issues")):
                raise BadInput(f"{here}: {label.title()} belongs to an issue. Put it below one.")
            owner, place = issues[-1], ("issues", len(issues) - 1)
        if label in LISTS:
            items = owner.setdefault(LISTS[label], [])
            place += (LISTS[label], len(items), *["text"] * (label == "issue"))
            items.append({"text": value} if label == "issue" else value)
        elif (place := (*place, label)) in lines:
            raise BadInput(f"{here}: line {lines[place]} has given the {label}. Take one out.")
        elif value:
            owner[label] = value.lower().rstrip(".") if label in WORDS else value
        lines[place] = number
    return fields
