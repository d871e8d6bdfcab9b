"""Refuses what can be refused before any server is started."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from moot import servers
from moot.protocol_list import PROTOCOLS
from moot.settings import Settings, invalid
from moot_graph.errors import BadInput
from moot_graph.moves.rules import VERSION, Rules
from moot_knowledge.ingestion import ingest
from moot_knowledge.search.floors import default_floor
from moot_orchestrator.report.plain_text import plain

EXAMPLES = {
    "question": 'Ask one, such as "Should we adopt this policy?"',
    "statement": 'Give one, such as "The levy cut litter."',
    "plan": 'Give one, such as "Repair the old motor"',
    "red line": 'Give one, such as "Every motor must be certified."',
    "objection": "Say what is wrong.",
    "answer": "Write a sentence or two.",
    "reviewer's name": "Say who reviews.",
    "name": "Say who rules.",
    "reason": "Say why.",
}
MAX_QUESTION_CHARACTERS = 1000
MAX_TOP = 200


def check_request(
    settings: Settings,
    question: str,
    docs: str | Path | None,
    protocol: str,
    rules: Mapping[str, Any],
) -> tuple[str, Rules]:
    if protocol not in PROTOCOLS:
        raise BadInput(f"There is no protocol {protocol}. Use one of: {', '.join(PROTOCOLS)}.")
    question = check_text(question, PROTOCOLS[protocol].noun)
    return question, check_rules(
        settings, docs, {**PROTOCOLS[protocol].rules, **_set(settings), **rules}
    )


def check_text(text: str, noun: str) -> str:
    text = plain(text.encode(errors="surrogateescape").decode(errors="replace"))
    if not any(map(str.isalnum, text)):
        raise BadInput(f"The {noun} is empty. {EXAMPLES.get(noun, 'Give one.')}")
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise BadInput(f"The {noun} is over {MAX_QUESTION_CHARACTERS} characters. Shorten it.")
    return text


def check_rules(settings: Settings, docs: str | Path | None, rules: Mapping[str, Any]) -> Rules:
    if docs is not None:
        ingest.check(docs)
    given = _set(settings) | {k: v for k, v in rules.items() if (k, v) != ("depth", None)}
    if given.get("version", VERSION) != VERSION:
        raise BadInput("The version of the rules is not a setting. Leave it out.")
    if "relevance_floor" not in given:
        given["relevance_floor"] = default_floor(settings.embedding_model)
    try:
        chosen = Rules.model_validate(given)
    except ValidationError as error:
        raise invalid(error) from error
    if chosen.max_cost:
        servers.check_prices(settings)
    return chosen


def _set(settings: Settings) -> dict[str, Any]:
    depth = {"depth": settings.depth} if settings.depth else {}
    return settings.rules.model_dump(exclude_unset=True) | depth


def check_search(
    settings: Settings,
    text: str,
    docs: str | Path | None,
    aim: str,
    top: int,
    focus: float | None,
    filters: Mapping[str, Any],
) -> tuple[str, Rules]:
    if not any(map(str.isalnum, text)):
        raise BadInput('The text is empty. Give a statement, such as "The levy cut litter."')
    if aim not in ("support", "refute"):
        raise BadInput(f"A search cannot be for {aim}. Use support or refute.")
    if not 1 <= top <= MAX_TOP:
        raise BadInput(f"--top {top} is out of range. Ask for 1 to {MAX_TOP} sentences.")
    if focus is not None and not -1 <= focus <= 1:
        raise BadInput(f"--focus {focus} is not a cosine. Give one from -1 to 1.")
    return check_request(settings, text, docs, "triad", {**filters, "max_cost": None})
