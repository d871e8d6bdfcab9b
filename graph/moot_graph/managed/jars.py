"""Fetches Neo4j's published jars and checks each against its committed SHA-256 sum."""

import hashlib
import logging
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from jgo.maven import MavenContext

from moot_graph.errors import MootError, one_line
from moot_graph.progress import Bar

log = logging.getLogger("moot")
DOWNLOADS_AT_ONCE = 6


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def matches(self, path: Path) -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned() -> list[Jar]:
    text = files(__package__).joinpath("jars.tsv").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return [Jar(row[0], row[1], row[2], row[3], int(row[4]), row[5]) for row in rows]


def fetch(jars: Sequence[Jar], folder: Path, mirror: str | None = None) -> list[Path]:
    """Bring `jars` into `folder`. Whole ones are kept; damaged ones are fetched again."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if missing := [jar for jar in jars if not jar.matches(folder / jar.name)]:
            size = sum(jar.size for jar in missing)
            log.warning(
                "Downloading Neo4j Community (GPL-3.0): %d jars, %.0f MB, once, into %s.",
                *(len(missing), size / 1e6, folder),
            )
            with (
                Bar(desc="Downloading Neo4j", total=size) as bar,
                ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as pool,
            ):
                for done in pool.map(lambda jar: _download(jar, folder, mirror), missing):
                    bar.update(done)
    return [folder / jar.name for jar in jars]


def _download(jar: Jar, folder: Path, mirror: str | None) -> int:
    # jgo trusts whatever is in its cache, a half-written file too, so it gets an empty one.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        remotes = {"mirror": mirror.rstrip("/")} if mirror else None
        maven = MavenContext(repo_cache=Path(scratch), remote_repos=remotes, timeout=120)
        component = maven.project(jar.group, jar.artifact).at_version(jar.version)
        try:
            path = component.artifact(jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            raise MootError(
                f"Could not download {jar.name}: {one_line(error)}. "
                "Check the connection and run the command again; finished files are kept."
            ) from error
        if not jar.matches(path):
            raise MootError(
                f"{jar.name} does not match its SHA-256 sum and was discarded. "
                "Run the command again, or set MOOT_MAVEN_URL to a mirror that you trust."
            )
        path.replace(folder / jar.name)
    return jar.size
