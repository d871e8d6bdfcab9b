"""The user's own issues, options and frames."""

import json

import pytest

import moot
from dossier import QUESTION
from moot.requests import frame_file

HEAD = "Genre: fact\nMotion: The dam is safe.\n"


def test_a_printed_frame_is_edited_and_argued_as_it_is(cli, docs, model, tmp_path):
    before = cli("status", "--json").stdout
    printed = cli("frame", QUESTION, "--docs", docs, "--issue", "Who pays?")
    assert "Issue: Who pays?" in printed.stdout
    assert "calls" in printed.stderr
    assert cli("status", "--json").stdout == before

    edited = printed.stdout.replace("Does it hurt?", "Was kostet es?")
    (tmp_path / "frame.txt").write_bytes(edited.replace("\n", "\r\n").encode("utf-8-sig"))
    brief = json.loads(cli("debate", "--frame", "frame.txt", "--docs", docs, "--json").stdout)
    assert [issue["text"] for issue in brief["issues"]] == [
        *("Who pays?", "Does it help?", "Was kostet es?")
    ]
    assert (brief["question"], len(model.asked("frame"))) == (QUESTION, 1)


@pytest.mark.parametrize("depth", ["quick", "thorough"])
async def test_the_users_issues_and_options_are_heard_at_either_depth(argue, depth):
    given = {"issues": ["Does the bag levy cut litter?"], "depth": depth, "priors": False}
    brief = await argue(**given)
    assert (brief.status, brief.issues[0].text) == ("complete", given["issues"][0])
    assert brief.findings
    choice = await argue(options=["bag levy", "deposit"], **given)
    assert (choice.genre, choice.options[0].text) == ("choice", "bag levy")


def test_the_api_takes_back_the_frame_that_it_gave(api, model, name):
    api.upload(name)
    frame = api.post("/frames", json={"question": QUESTION, "collection": name}).json()
    assert (frame["estimate"]["depth"], frame["estimate"]["documents"]) == ("thorough", 3)
    frame["issues"][1]["weight"] = "minor"
    brief = api.get(f"/debates/{api.argued(name, frame=frame)}/brief").json()
    assert (brief["verdict"], len(model.asked("frame"))) == ("supported", 1)
    assert api.start(name, "Is the dam safe?", frame=frame).status_code == 422


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEAD}Issue: Does it leak,\nor crack?", 'line 4: "or crack\\?" has no label'),
        (f"{HEAD}Weight: main", "line 3: Weight belongs to an issue"),
        (f"{HEAD}Issue: Does it leak?\nWeight: heavy", "line 4: issues 1 weight"),
        (f"{HEAD}Issue: Does it leak?\nWeight: minor", "All have the weight minor"),
        (f"{HEAD}Issue: Does it leak?\nOption: Drain it", "A fact has no options"),
        ('{"genre": ', "Correct the JSON"),
    ],
)
def test_a_slip_in_a_frame_is_named(tmp_path, text, cause):
    (file := tmp_path / "frame.txt").write_text(text)
    with pytest.raises(moot.BadInput, match=cause):
        frame_file.read(file)
