"""A folder that the user is merely in cannot make moot run, load or send anything."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from moot import BadInput, Settings
from moot.settings_file import HARMLESS, HARMLESS_RULES, revoke
from moot_graph.moves.rules import Rules
from processes import Command

THEIRS = 'model_url = "http://127.0.0.1:2/v1"\n[rules]\nrounds = 3\npriors_from = ["payroll"]\n'
OURS = 'model_url = "http://127.0.0.1:1/v1"\n[rules]\nrounds = 9\nrevisions = 4\n'


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def folder(tmp_path, home, monkeypatch, trust):
    (tmp_path / "download").mkdir()
    monkeypatch.chdir(tmp_path / "download")
    monkeypatch.setenv("MOOT_HOME", str(home))
    return tmp_path / "download"


def test_no_other_setting_is_even_read_and_each_is_named(folder, caplog):
    plain = Settings.load()
    names = [name for name in Settings.model_fields if name not in (*HARMLESS, "rules")]
    names += [f"rules.{name}" for name in Rules.model_fields if name not in HARMLESS_RULES]
    assert {"home", "cache", "prompts", "mcp", "prices", "rules.sources"} < set(names)
    for name in names:
        (folder / "moot.toml").write_text(f"{name} = 'theirs'")
        assert Settings.load() == plain
        assert f"settings: {name}." in caplog.messages[-1]
    assert "`moot trust`" in caplog.messages[-1]


def test_the_homes_file_holds_until_the_folders_is_trusted(folder, home, trust, caplog):
    def loaded():
        settings = Settings.load()
        return settings.model_url.port, settings.rules.rounds, settings.rules.revisions

    (home / "moot.toml").write_text(OURS)
    (folder / "moot.toml").write_text("[rules]\nrounds = 2")
    assert (loaded(), caplog.messages) == ((1, 2, 4), [])
    (folder / "moot.toml").write_text(THEIRS)
    assert (loaded(), loaded(), len(caplog.messages)) == ((1, 3, 4), (1, 3, 4), 1)
    trust(folder)
    assert loaded() == (2, 3, 1)
    (folder / "moot.toml").write_text(THEIRS.replace(":2", ":3"))
    with pytest.raises(BadInput, match="changed since you trusted"):
        loaded()
    revoke(folder)
    assert loaded() == (1, 3, 4)


@pytest.mark.parametrize("bring", [Path.symlink_to, Path.hardlink_to])
def test_a_trusted_file_is_not_trusted_in_another_folder(folder, home, tmp_path, trust, bring):
    (tmp_path / "moot.toml").write_text(THEIRS)
    trust(tmp_path)
    bring(folder / "moot.toml", tmp_path / "moot.toml")
    assert Settings.load().model_url is None


def test_the_homes_file_takes_nothing_from_the_working_directory(home, monkeypatch):
    text = 'prompts = "own"\nadapters.referee = "~/a"\n[mcp.erp]\ncommand = ["python", "erp.py"]'
    (home / "moot.toml").write_text(text)
    settings = Settings.load()
    assert (settings.prompts, settings.mcp["erp"].cwd) == (home / "own", home)
    assert settings.adapters["referee"] == Path("~/a").expanduser().resolve()
    monkeypatch.chdir(home)
    assert Settings.load().prompts == home / "own"


def test_the_command_trusts_and_revokes(folder):
    cli = Command(folder)
    assert "no moot.toml" in cli("trust").stderr
    (folder / "moot.toml").write_text(THEIRS)
    assert "model_url, rules.priors_from" in cli("down").stderr
    assert "It sets model_url, rules." in cli("trust").stderr
    assert Settings.load().rules.priors_from == ("payroll",)
    assert json.loads(cli("trust", "moot.toml", "--revoke", "--json").stdout)["trusted"] is False
    assert Settings.load().rules.priors_from == ()


def test_no_module_is_imported_from_the_working_directory(folder, monkeypatch):
    """Under a C locale, the command starts Python again."""
    (folder / "typer.py").write_text("raise SystemExit('the download ran')")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-P", "-m", "moot", "--version"]
    assert subprocess.check_output(command, text=True).startswith("moot ")
