"""A real adapter on a tiny model, served by moot's own llama.cpp."""

import json
from importlib.util import find_spec

import pytest

import moot
from moot import servers
from moot.feedback import training_data
from moot_orchestrator.feedback.tuning import dataset, trainer
from moot_orchestrator.llm.local import weights
from test_managed import TINY

pytestmark = pytest.mark.usefixtures("managed")


@pytest.mark.skipif(not find_spec("trl"), reason="needs the extra tune")
async def test_an_adapter_learns_a_reply_and_serves_only_its_own_role(tmp_path):
    said = {"system": "Reply in one word.", "user": "Is water wet?", "assistant": "Unknown"}
    messages = [{"role": role, "content": text} for role, text in said.items()]
    (tmp_path / "referee").mkdir()
    for part in ("train", "test"):
        line = json.dumps({"messages": messages, "options": ["Yes", "Unknown"]})
        (tmp_path / "referee" / f"chat-{part}.jsonl").write_text(line)
    cache, adapter = moot.Settings().cache, tmp_path / "adapter"
    [chat] = dataset.read(tmp_path, "referee", "train")
    long = chat.messages[1].model_copy(update={"content": "Is ice wet? " * 900})
    chats = [chat, chat.model_copy(update={"messages": (chat.messages[0], long, chat.messages[2])})]
    made = trainer.train(chats, TINY.repository, adapter, cache, 6, 2e-3)
    assert (made.examples, made.too_long) == (1, 1)

    own = {"model_file": weights.obtain(TINY, cache), "adapters": {"referee": adapter}}
    settings = moot.Settings(home=tmp_path / "home", **own)
    try:
        compared = await training_data.evaluate(settings, tmp_path, "referee", str(adapter))
        assert (compared.base, compared.tuned) == (0, 1)
        assert [servers.model(settings, role).scales for role in ("referee", "skeptic")] == [
            (1,),
            (0,),
        ]
    finally:
        moot.down(settings)
