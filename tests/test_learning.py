"""Reviews in batches, heads, diagnosis and training data."""

import csv
import io
import json
import random
from datetime import UTC, datetime

import pytest

import moot
import scripted_thorough as says
from dossier import DOSSIER, QUESTION
from moot.feedback import sheet, training_data
from moot_graph.storage import feedback
from moot_graph.storage.feedback import Item, Label

OLD = {"old.md": ("Board", "2026", "The bag levy failed: plastic litter rose by 15%.")}
ANSWERS = {"claim": "Outdated; missing_premise", "challenge": "Off-target", "brief": "yes"}


def filled(items, answers=ANSWERS):
    """As a German spreadsheet saves it, under a title."""
    rows = list(csv.reader(io.StringIO(sheet.write(items).decode("utf-8-sig"))))
    marked = ([*row[:-2], answers[row[1]], ""] for row in rows[1:])
    csv.writer(text := io.StringIO(), delimiter=";").writerows(
        [["Review"], [], map(str.title, rows[0]), *marked, [""] * 10]
    )
    return text.getvalue().encode("utf-16")


def rows(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


@pytest.fixture
async def argued(wipe, argue, model):
    model.script["examine"] = says.objecting("rose", "contradiction", "Why did it not fall?", "40%")
    model.script["rule"] = says.ruling("caveat")
    return await argue(DOSSIER | OLD, rounds=4)


async def test_labels_go_out_blind_come_back_whole_and_correct_the_training_data(
    argued, session, cli, tmp_path
):
    items = await session.sample()
    assert [item.kind for item in await session.sample(3, seed=1)] == [
        "claim",
        "challenge",
        "brief",
    ]
    assert cli("review", "-o", "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_bytes() == sheet.write(items)
    assert not any(
        word in sheet.write(items) for word in (b"scripted", b"upheld", b"anchor", b"contested")
    )

    (tmp_path / "bad.csv").write_bytes(filled(items, ANSWERS | {"brief": "splendid"}))
    refused = cli("review", "import", "bad.csv", "--reviewer", "first")
    assert (refused.returncode, await session.labels()) == (2, [])
    assert f"row {len(items) + 3}: a brief takes only" in refused.stderr
    with pytest.raises(moot.BadInput, match=r"row \d+: The reviewer's name is empty"):
        await session.import_labels(filled(items))

    for name, brief in (("first", "yes"), ("First", "yes"), ("second", "no")):
        await session.import_labels(filled(items, ANSWERS | {"brief": brief}), reviewer=name)
    await session.import_labels(filled(items), reviewer="a model", model_labelled=True)
    board = await session.dashboard()
    assert (board.labels, board.model_labelled, board.reviewers) == (3 * len(items), len(items), 2)
    assert [(week.count, week.of) for week in board.adoption] == [(1, 2)]
    assert [rate.count / rate.of for rate in board.defects] == [1, 0, 1]
    assert [(one.same, one.kappa) for one in board.agreement] == [(1, None), (1, None), (0, -1)]

    await training_data.export(session, data := tmp_path / "data", held_back=0)
    pairs = [row for file in data.glob("*/preference-train.jsonl") for row in rows(file)]
    corrected = [row for row in pairs if "Why did it not fall?" in row["rejected"][0]["content"]]
    assert [json.loads(row["chosen"][0]["content"]) for row in corrected] == [{"objections": []}]
    # Every claim was faulted, the brief split its reviewers, and the referee heeded that objection.
    chats = [row for file in data.glob("*/chat-train.jsonl") for row in rows(file)]
    steps = [row["step"].removeprefix("thorough/") for row in chats]
    assert [steps.count(step) for step in ("argue", "write", "rule")] == [0, 1, 1]
    assert {(r["origin"]["source"], r["origin"]["model_labelled"]) for r in corrected} == {
        ("review", False)
    }


async def test_the_export_repeats_the_real_prompts_and_nothing_leaks(
    argued, argue, session, model, tmp_path
):
    await argue(DOSSIER | OLD, question="Should the town adopt a bag levy?", rounds=2, priors=False)
    await argue(DOSSIER | OLD, depth="quick", priors=False)
    await session.challenge(argued.id, "C1", "Litter rose.")
    for share in (0.3, 0.5, 0.7, 0.9):
        await training_data.export(session, data := tmp_path / str(share), share)
        sides = [
            [row for file in data.glob(f"*/chat-{part}.jsonl") for row in rows(file)]
            for part in ("train", "test")
        ]
        debates = [{row["origin"]["debate"] for row in side} for side in sides]
        assert not debates[0] & debates[1]
    sent = [request.body["messages"] for request in model.requests]
    every = sides[0] + sides[1]
    assert {row["step"] for row in every} == {request.name for request in model.requests}
    assert all(row["messages"][:2] in sent and row["origin"]["model_labelled"] for row in every)
    assert any(row["origin"]["source"] == "objection" for row in every)

    await training_data.export(session, data := tmp_path / "all", 1)
    model.script["check"] = lambda request: "False" if request.body["model"] == "worse" else None
    compared = await training_data.evaluate(session.settings, data, "referee", "worse")
    assert (compared.base, compared.gained, compared.lost > 0) == (1, 0, True)


async def test_a_reply_is_learnt_as_it_stood_in_the_end(wipe, argue, session, model, tmp_path):
    text = "Mulch raised the yield in Tarn by 9%."
    drafted = [says.written("answer", said, "F1.1") for said in ("It rose 9%.", "It rose 77%.")]
    model.script |= {
        "read": {"findings": [says.found(1, "Mulch raised it by 19%."), says.found(1, "No use.")]},
        "examine": says.objecting("Tarn", "indirect", "Why would it hold elsewhere?"),
        "respond": says.responding("narrow", "Mulch once raised a yield."),
        "rule": says.ruling(unsound="No use"),
        "write": lambda r: None if "Your draft" in r.prompt else {"sentences": drafted},
    }
    brief = await argue({"farm.md": ("Farm", "2026", text)}, "Should we mulch?")
    await training_data.export(session, data := tmp_path / "data", held_back=0)

    def preferred(role, field, key):
        pairs = rows(data / role / "preference-train.jsonl")
        chosen = [json.loads(row["chosen"][0]["content"]) for row in pairs]
        return [one[key] for reply in chosen for one in reply.get(field, ())]

    assert preferred("referee", "findings", "shows") == [text]
    assert preferred("proponent", "claims", "claim") == ["Mulch once raised a yield."]
    assert preferred("synthesizer", "sentences", "text") == ["It rose 9%."]

    await session.remove((await session.transcript(brief.id))[0].move.corpus.collection)
    await training_data.export(session, data := tmp_path / "later", held_back=0)
    steps = {row["step"] for row in rows(data / "referee" / "chat-train.jsonl")}
    assert ("thorough/rule" in steps, "thorough/read" in steps) == (True, False)


async def test_a_quick_objection_that_did_not_tell_is_learnt_as_none(
    wipe, argue, session, model, tmp_path
):
    text = "The tracking app halved bicycle theft.\n\nCorrection: a name was misspelt."
    model.script["check"] = lambda r: "True" if "halved" in r.quote else "Unknown"
    model.script |= {"object": "Yes", "rule": "No"}
    asked = "Did the tracking app reduce bicycle theft?"
    brief = await argue({"a.md": ("Police", "2026", text)}, asked, depth="quick")

    async def learnt(role, folder):
        await training_data.export(session, tmp_path / folder, held_back=0)
        [row] = rows(tmp_path / folder / role / "preference-train.jsonl")
        return row["chosen"][0]["content"], row["rejected"][0]["content"]

    assert await learnt("skeptic", "before") == ("No", "Yes")
    await session.label(f"{brief.id}-C1-Q1", ["precise"], "first")
    assert await learnt("skeptic", "after") == ("Yes", "No")
    assert await learnt("referee", "again") == ("Yes", "No")


async def test_a_head_is_used_only_if_it_beats_the_default(wipe, argue, session, model):
    chance, now = random.Random(0), datetime.now(UTC)
    texts = [
        f"The bag levy {effect} by {n}%."
        for effect in ("cut plastic litter", "raised costs for shops")
        for n in range(40)
    ]

    async def used(mark):
        items = (Item(id=str(n), kind="claim", question="", text=t) for n, t in enumerate(texts))
        labels = [
            Label(id=i.id, item=i, marks=[mark(i.text)], reviewer="r", closed=now) for i in items
        ]
        await feedback.keep(session.engine.store, labels)
        return {head.name for head in (await session.train_heads()).heads if head.used}

    assert await used(lambda _: chance.choice(["sound", "missing premise"])) == set()
    assert await used(lambda t: "missing premise" if "shops" in t else "sound") == {
        "weak",
        "preconditions",
    }
    brief = await argue({name: DOSSIER[name] for name in ("audit.md", "shops.md")}, rounds=2)
    assert brief.warnings == ["Claim C2 (shops.md) is like those that reviews found weak."]
    warned = [r.prompt for r in model.asked("examine") if "this check: preconditions" in r.prompt]
    assert ["Claim C2" in prompt for prompt in warned] == [True]
    await wipe()


async def test_a_topic_whose_claims_keep_falling_gets_a_task_that_runs(
    wipe, argue, model, cli, tmp_path
):
    await argue(question="Should the library open at nine?", rounds=1)
    model.script["rule"] = says.ruling(unsound=".")
    for question in (QUESTION, QUESTION, "Should the town adopt a bag levy?"):
        await argue(question=question, rounds=1)
    [topic] = json.loads(cli("diagnose", "--json").stdout)
    assert (topic["topic"], topic["fails_most"], len(topic["debates"])) == (QUESTION, "source", 3)

    del model.script["rule"]
    task = json.loads((file := tmp_path / topic["task"]).read_text())
    file.write_text(json.dumps(task | {"rounds": 1, "questions": task["questions"][:1]}))
    done = cli("tune", "synthesize", file, "data", "--held-back", 0, "--json")
    assert "proponent/chat-train.jsonl" in [row["file"] for row in json.loads(done.stdout)]
    assert [one["task"] for one in json.loads(cli("diagnose", "--json").stdout)] == [None]
