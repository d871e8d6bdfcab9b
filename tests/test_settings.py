"""Where settings come from."""

import pytest

from moot import BadInput, Settings


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MOOT_HOME", str(tmp_path / "home"))


def test_arguments_beat_variables_which_beat_the_file(tmp_path, monkeypatch, trust):
    text = 'model = "file"\nneo4j_user = "file"\nencoding = "cp1252"\n'
    text += "[rules]\nrounds = 8\nrevisions = 2"
    (tmp_path / "moot.toml").write_text(text, encoding="utf-8-sig")
    trust(tmp_path)
    monkeypatch.setenv("MOOT_MODEL", "variable")
    monkeypatch.setenv("MOOT_NEO4J_USER", "variable")
    monkeypatch.setenv("MOOT_RULES__ROUNDS", "10")
    settings = Settings.load(model="argument")
    assert (settings.model, settings.neo4j_user, settings.encoding) == (
        "argument",
        "variable",
        "cp1252",
    )
    assert (settings.rules.rounds, settings.rules.revisions) == (10, 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("modle = 'x'", "modle: there is no such"),
        ("merge_seconds = 301", "300"),
        ("model =", "moot.toml"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, words):
    (tmp_path / "moot.toml").write_text(text)
    with pytest.raises(BadInput, match=words):
        Settings.load()


def test_a_role_with_its_own_server_does_not_get_the_shared_key():
    own = {"skeptic_model_url": "http://127.0.0.1:2/v1", "referee_model": "big"}
    settings = Settings(model_url="http://127.0.0.1:1/v1", model="small", model_key="key", **own)
    assert settings.server_for("skeptic") == ("http://127.0.0.1:2/v1", None, None)
    assert settings.server_for("referee") == ("http://127.0.0.1:1/v1", "big", "key")
