"""A brief is written in the question's language."""

import ast
import re
from pathlib import Path

import pytest

import moot_orchestrator
from moot_graph.fragility import SUPPOSED
from moot_graph.moves.rules import VERBS
from moot_orchestrator.hearing import actions, end_conditions, rulings
from moot_orchestrator.protocols import check
from moot_orchestrator.protocols.check import objections
from moot_orchestrator.report import claim_entries, layout, notice
from moot_orchestrator.report.translations import catalogue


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
    for table in (
        claim_entries.SAID,
        layout.LABELS,
        notice.CAUSES,
        actions.POINTERS,
        rulings.OBJECTIONS,
    ):
        yield from table.values()
    yield from (template for _, template in objections.ADVICE.values())
    yield from (
        *VERBS,
        objections.OVERRULED,
        objections.ASTRAY,
        check.RULED,
    )
    yield from (SUPPOSED, end_conditions.REOPENED)


@pytest.mark.parametrize("language", ["de", "zh"])
def test_every_template_is_translated_with_the_same_slots(language):
    translated = catalogue(language)
    assert "Recommendation" in set(templates())
    assert set(templates()) - set(translated) == set()
    for english, text in translated.items():
        assert set(re.findall(r"{(\w+)", english)) == set(re.findall(r"{(\w+)", text))


@pytest.mark.parametrize(
    ("question", "quote", "policy", "effect", "lines"),
    [
        (
            "Sollte die Stadt eine Abgabe auf Tüten einführen?",
            "Die Abgabe auf Tüten senkte den Müll in der Stadt um 40,5 Prozent.",
            "Abgabe auf Tüten",
            "weniger Müll",
            [
                "**Urteil: gestützt.**",
                "1 Runde,",
                "**Einführen**: Abgabe auf Tüten. Ziel: weniger Müll [1].",
            ],
        ),
        (
            "这座城市是否应该征收塑料袋税？",
            "塑料袋税使这座城市的垃圾减少了40%。",
            "塑料袋税",
            "垃圾减少",
            ["**结论：成立。**", "**采用**塑料袋税，目标：垃圾减少 [1]。"],
        ),
    ],
)
async def test_a_debate_in_another_language(
    argue, model, session, question, quote, policy, effect, lines
):
    model.script["leads"] = {"term": policy, "yes": [effect] * 3, "no": [effect] * 3}
    model.script["assert"] = {"id": 1, "claim": "A wording that no code has checked."}
    model.script["synthesis"] = {"policy": policy, "helps_1": effect, "verb": "adopt"}
    brief = await argue({"a.md": ("Amt", "2026", quote)}, question, rounds=1, relevance_floor=0.2)
    page = await session.markdown(brief.id)
    assert all(line in page for line in lines)
    assert brief.anchors[0].text.endswith(quote)
    assert brief.anchors[0].evidence[0].kind == "result"
    assert re.search("Write the values in (German|Chinese)", model.asked("detail")[0].prompt)
