"""The protocol that the docs show."""

import re
from pathlib import Path

import moot
from moot.checks import PROTOCOLS

PAGE = Path(__file__).parents[1] / "docs" / "protocols.md"


async def test_the_docs_protocol_runs_on_the_same_loop(settings, docs, monkeypatch):
    [source] = re.findall(r"```python\n(from .*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    exec(source, defined := {})
    monkeypatch.setitem(PROTOCOLS, "roll-call", defined["PROTOCOL"])
    async with moot.connect(settings) as session:
        brief = await session.debate("The levy cut litter.", docs=docs, protocol="roll-call")
        assert (await session.verify(brief.id)).problems == []
    assert len(source.splitlines()) <= 30
    assert (brief.status, brief.verdict, len(brief.rejected)) == ("complete", "supported", 2)
