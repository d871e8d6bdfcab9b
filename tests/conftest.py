"""One real Neo4j for the whole run, real embeddings, and a scripted model over HTTP."""

import os
import signal
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

import moot
from moot import servers
from scripted import ScriptedServer

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach the tests. Downloads are shared.
for name in [name for name in os.environ if name.startswith("MOOT_") and name != "MOOT_CACHE"]:
    del os.environ[name]
# These servers live for minutes, too briefly to repay Java's optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1"
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

QUESTION = "Should the city introduce a bag levy?"
AS_OF = date(2026, 6, 1)
DOSSIER = {
    "audit.md": ("Audit Office", "2026-01-10", "The bag levy cut plastic litter in Orsund by 40%."),
    "bank.md": (
        "Harbour Bank",
        "2025-09-01",
        "The bag levy increased revenue for parks by $2 million in Bexmouth.",
    ),
    "shops.md": (
        "Retail Federation",
        "2024-03-01",
        "The bag levy raised costs for small shops by 12%, a heavy burden.",
    ),
}


def write_documents(folder, documents):
    folder.mkdir(parents=True, exist_ok=True)
    for name, (publisher, day, text) in documents.items():
        head = f"---\npublisher: {publisher}\ndate: {day}\n---\n\n"
        (folder / name).write_text(head + text + "\n", encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    settings = moot.Settings(home=tmp_path_factory.mktemp("home"))
    servers.neo4j(settings)
    yield settings.home
    moot.down(settings)


@pytest.fixture
def model():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def settings(home, model):
    return moot.Settings(home=home, model_url=model.url, model="scripted")


@pytest.fixture
async def session(settings):
    async with moot.connect(settings) as connected:
        yield connected


@pytest.fixture
def docs(tmp_path):
    return write_documents(tmp_path / "docs", DOSSIER)


@pytest.fixture
def argue(session, tmp_path):
    """Runs a debate over the given documents, or over the small dossier."""

    async def run(documents=DOSSIER, question=QUESTION, **options):
        folder = write_documents(tmp_path / "docs", documents)
        return await session.debate(question, docs=folder, **{"as_of": AS_OF, **options})

    return run


class Command:
    """Runs `moot` as its own process."""

    def __init__(self, folder, **variables):
        self.folder = folder
        self.variables = os.environ | variables

    def start(self, *arguments, **variables):
        return subprocess.Popen(
            [sys.executable, "-m", "moot", *map(str, arguments)],
            env=self.variables | variables,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        output = process.communicate(timeout=300)
        return subprocess.CompletedProcess(arguments, process.returncode, *output)


@pytest.fixture
def cli(home, model, tmp_path):
    return Command(tmp_path, MOOT_HOME=str(home), MOOT_MODEL_URL=model.url)
