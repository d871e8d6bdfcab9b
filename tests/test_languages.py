"""A brief is written in the question's language."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import hearings
import moot_orchestrator
from moot_graph.fragility import SUPPOSED
from moot_graph.moves.findings import Design
from moot_graph.moves.rules import Depth
from moot_graph.weighing import certainty
from moot_orchestrator.hearing.quick import conclusions, objections
from moot_orchestrator.hearing.quick import memo as quick_memo
from moot_orchestrator.protocols import triad
from moot_orchestrator.report import (
    answers,
    builder,
    claim_entries,
    coverage,
    markdown,
    memo,
    notice,
)
from moot_orchestrator.report.layout import annex, format_1, hearing
from moot_orchestrator.report.translations import catalogue

TABLES = (
    *(answers.CERTAINTIES, answers.YES_OR_NO, answers.DEPENDS, answers.DIRECTIONS),
    *(answers.OF_OPTION, coverage.UNHEARD, memo.HEADINGS, claim_entries.SAID, notice.CAUSES),
    *(annex.KINDS, annex.ASIDE, hearing.ROLES, format_1.LABELS, certainty.STEPS_DOWN),
    *(conclusions.ANSWERS, conclusions.EFFECTS, quick_memo.FRAMES),
    *(objections.QUESTIONS, objections.REASONS),
)


def templates():
    """The literals that the source hands to `say`, and the tables that it looks up."""
    for path in Path(moot_orchestrator.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            given = []
            if isinstance(node, ast.Call) and re.search(
                r"\bsay(\.count)?$", ast.unparse(node.func)
            ):
                given = node.args
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "template":
                given = [node.value]
            yield from (part.value for part in given if isinstance(part, ast.Constant))
    yield from (template for table in TABLES for template in table.values())
    yield from (template for forms in answers.BASES.values() for template in forms)
    yield from (*get_args(Design), *get_args(Depth), certainty.INCONSISTENT, certainty.SINGLE)
    yield from (template for _, template in conclusions.ACTIONS.values())
    yield from (SUPPOSED, triad.HEARD)


@pytest.mark.parametrize("language", ["de", "zh"])
def test_every_template_is_translated_with_the_same_slots(language):
    translated = catalogue(language)
    assert "What the documents don't cover" in set(templates())
    assert set(templates()) - set(translated) == set()
    for english, text in translated.items():
        assert set(re.findall(r"{(\w+)", english)) == set(re.findall(r"{(\w+)", text))


@pytest.mark.parametrize(
    ("language", "quote", "action", "lines"),
    [
        (
            "German",
            "Die Erinnerung senkte die Ausfälle um 40,5 Prozent.",
            ("Senden", "Senden Sie eine Erinnerung."),
            [
                "**Ja (mittlere Gewissheit).** Die Erinnerung senkte",
                "um 40,5 Prozent [1].",
                "## Was zu tun ist\n1. **Senden** Sie eine Erinnerung [1].",
                "1 randomisierte Studie; eine Stufe weniger für eine einzige Quelle",
                "Alle 6 Dokumente wurden ganz gelesen.",
            ],
        ),
        (
            "Chinese (Simplified)",
            "提醒使爽约减少了40%。",
            ("发送", "发送短信提醒。"),
            [
                "**是（确定性中等）。** 提醒使爽约减少了40%[1]。",
                "## 建议行动\n1. **发送**短信提醒[1]。",
                "1项随机试验；因仅有单一来源降一级",
                "已通读全部6份文件。",
            ],
        ),
    ],
)
def test_a_brief_in_another_language(language, quote, action, lines):
    found = hearings.finding(1, "leeds", quote, design="randomised")
    debate = hearings.argued(
        hearings.read(hearings.framed(language=language), found), "C1", quote, 1
    )
    debate = hearings.written(
        debate, ("answer", quote, "F1.1"), ("action", action[1], "C1", {"lead": action[0]})
    )
    page = markdown.render(builder.write(debate, triad.HEARD))
    assert [line for line in lines if line not in page] == []
