"""What moot writes replaces nothing of the user's, and its home is the user's alone."""

import pytest

from moot import BadInput
from moot.cli.written_files import write_files
from moot_graph.managed.daemon import Daemon


def test_only_moots_own_untouched_output_is_replaced_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOT_CACHE", str(tmp_path / "cache"))
    brief, notes = tmp_path / "brief.docx", tmp_path / "debates" / "notes.md"
    brief.touch()
    for version in (b"first", b"second"):
        write_files({brief: version}, replace=False)
    brief.write_bytes(b"second, with the board's comments")
    with pytest.raises(BadInput, match="--replace"):
        write_files({notes: b"new", brief: b"third"}, replace=False)
    assert (b"comments" in brief.read_bytes(), notes.exists()) == (True, False)
    write_files({notes: b"new", brief: b"third"}, replace=True)
    assert (brief.read_bytes(), notes.read_bytes()) == (b"third", b"new")


def test_a_new_home_is_closed_to_other_users(tmp_path):
    folder = tmp_path / "home" / "server"
    Daemon("server", folder, (str(folder),)).ensure(lambda _: ["true"], lambda _: True)
    assert [path.stat().st_mode & 0o777 for path in (folder.parent, folder)] == [0o700] * 2
