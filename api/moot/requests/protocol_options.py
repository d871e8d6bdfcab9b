"""What a request may say of a frame, a council or a panel, and the setup that follows from it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from moot.protocol_list import PROTOCOLS
from moot.requests import frame_file
from moot.requests.frame_draft import Choices, FrameDraft, Issues
from moot.requests.validation import check_text
from moot.settings import Settings
from moot_graph.errors import BadInput
from moot_graph.moves.setup import Mode, Persona, RedLine, Setup
from moot_graph.quote import Value
from moot_knowledge.readers import statement_files
from moot_orchestrator.protocols import panel
from moot_orchestrator.protocols.panel import personas
from moot_orchestrator.report.plain_text import plain

MAX_PLANS, MAX_RED_LINES, MAX_PERSONAS = 6, 100, 12
Who = Annotated[str, Field(max_length=100)] | Persona
Tag = Annotated[str, Field(pattern=r"^\w[\w -]{0,39}$")]
# The seats that a mode has at least, and which of them have options of their own.
SEATS: dict[Mode, tuple[int, tuple[str, ...]]] = {
    "adversarial": (2, ()),
    "panel": (3, ()),
    "socratic": (2, ("defender", "questioner")),
    "devils-advocate": (3, ("advocate",)),
}


class Options(Value, frozen=True):
    """A persona is a name, or given whole."""

    issues: Issues | None = None
    options: Choices | None = None
    frame: FrameDraft | None = None
    plans: list[str] | None = Field(None, max_length=MAX_PLANS)
    propose: int | None = Field(None, ge=0, le=MAX_PLANS)
    red_lines: list[str | RedLine] | None = Field(None, max_length=MAX_RED_LINES)
    mode: Mode | None = None
    personas: list[Who] | None = Field(None, max_length=MAX_PERSONAS)
    questioner: Who | None = None
    defender: Who | None = None
    advocate: Who | None = None
    colleagues: list[Who] | None = Field(None, max_length=MAX_PERSONAS)
    taxonomy: list[Tag] | None = Field(None, min_length=1, max_length=40)


def split(
    settings: Settings, question: str, protocol: str, given: Mapping[str, Any]
) -> tuple[Setup, dict[str, Any]]:
    """The setup, and the keywords that are left for the rules. Only a `Path` is read as a file."""
    own = {k: v for k, v in given.items() if k in Options.model_fields and v is not None}
    rules = {k: v for k, v in given.items() if k not in Options.model_fields}
    takes = PROTOCOLS[protocol].options if protocol in PROTOCOLS else tuple(own)
    for name in own.keys() - set(takes):
        taking = " or ".join(key for key, one in PROTOCOLS.items() if name in one.options)
        raise BadInput(
            f"A {protocol} takes no {name.replace('_', ' ')}. Use the protocol {taking}."
        )
    if isinstance(file := own.get("red_lines"), Path):
        rows = enumerate(statement_files.read(file, settings.encoding), 1)
        own["red_lines"] = [RedLine(id=row.id or f"R{n}", text=row.text) for n, row in rows]
    if isinstance(file := own.get("frame"), Path):
        own["frame"] = frame_file.read(file)
    try:
        options = Options.model_validate({name: _read(value) for name, value in own.items()})
    except ValidationError as error:
        raise BadInput(frame_file.fault(error)) from error
    parts: dict[str, Any] = {"searches": settings.searches} | _frame(question, options)
    parts |= _council(settings, options) if "plans" in takes else {}
    parts |= _panel(settings, options) if "personas" in takes else {}
    parts |= (
        _review(settings) if protocol in PROTOCOLS and PROTOCOLS[protocol].has_specialists else {}
    )
    return Setup(**parts), rules


def _read(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_read(item) for item in value]
    return personas.read(value) if isinstance(value, Path) else value


def _frame(question: str, options: Options) -> dict[str, Any]:
    if not (draft := options.frame):
        return {"issues": options.issues or (), "options": options.options or ()}
    if options.issues or options.options:
        raise BadInput("A frame has its own issues and options. Add yours to it.")
    # Its motion would decide what is argued, under a brief headed by another question.
    if draft.question and draft.question.casefold() != plain(question).casefold():
        raise BadInput(
            f'The frame is for another question: "{draft.question}" Ask that one, or correct '
            "the frame's question and motion."
        )
    return {"frame": draft.numbered()}


def _council(settings: Settings, options: Options) -> dict[str, Any]:
    plans = tuple(dict.fromkeys(check_text(p, "plan").rstrip(".") for p in options.plans or ()))
    if len(plans) + (options.propose or 0) > MAX_PLANS:
        raise BadInput(f"A council hears at most {MAX_PLANS} plans. Give or propose fewer.")
    given = enumerate(options.red_lines or (), 1)
    lines = [(f"R{n}", one) if isinstance(one, str) else (one.id, one.text) for n, one in given]
    lines = [(check_text(name, "red line"), check_text(text, "red line")) for name, text in lines]
    if len(dict(lines)) < len(lines):
        raise BadInput("Two red lines have the same id. Give each its own.")
    return {
        "plans": plans,
        "propose": options.propose or 0,
        "red_lines": [RedLine(id=name, text=text) for name, text in lines],
        "notifies": settings.webhook is not None,
    }


def _panel(settings: Settings, options: Options) -> dict[str, Any]:
    known = personas.files(settings.persona_folder)

    def cast(given: Sequence[Who] | None) -> list[Persona]:
        return [
            personas.named(plain(who), known) if isinstance(who, str) else who
            for who in given or ()
        ]

    special = {name for _, names in SEATS.values() for name in names if getattr(options, name)}
    implied = next((mode for mode, (_, names) in SEATS.items() if special & set(names)), None)
    others = cast(options.personas)
    mode: Mode = options.mode or implied or ("adversarial" if len(others) == 2 else "panel")
    least, named = SEATS[mode]
    for name in special - set(named):
        raise BadInput(f"The mode {mode} has no {name}. Leave it out, or choose another mode.")
    chosen = {name: cast([getattr(options, name)])[0] for name in special}
    others = [one for one in others if one not in chosen.values()]
    seats = [chosen.get(name) or (others.pop(0) if others else None) for name in named] + others
    if least == 2 and len(seats) > least:
        raise BadInput(f"The mode {mode} has two seats. Name two personas, or use the mode panel.")
    # An advocate needs only one to argue with.
    least -= mode == "devils-advocate" and len(seats) == 2
    seats += [None] * (least - len(seats))
    colleagues = cast(options.colleagues)
    names = [one.name for one in (*seats, *colleagues) if one]
    if len(set(names)) < len(names):
        raise BadInput("A persona is named twice. Give each one seat, or make it a colleague.")
    candidates = [] if all(seats) else [p for p in cast(list(known)) if p.name not in names]
    if len(candidates) < seats.count(None):
        raise BadInput("No persona is left for an empty seat. Name more, or fewer colleagues.")
    return {
        "mode": mode,
        "seats": seats,
        "candidates": candidates,
        "colleagues": colleagues,
        "taxonomy": tuple(dict.fromkeys(options.taxonomy or settings.taxonomy or panel.TAXONOMY)),
    }


def _review(settings: Settings) -> dict[str, Any]:
    if not settings.specialists:
        raise BadInput(
            "A review needs specialists. Add [mcp.NAME] and [specialists.NAME] to moot.toml."
        )
    for name, specialist in settings.specialists.items():
        for server in {tool.partition(".")[0] for tool in specialist.tools} - settings.mcp.keys():
            raise BadInput(f"Specialist {name} uses the server {server}. Add [mcp.{server}].")
    return {"specialists": settings.specialists}
