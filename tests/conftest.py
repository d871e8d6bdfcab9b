"""One real Neo4j for the whole run, real embeddings, and a scripted model over HTTP."""

import gc
import os
import signal
import uuid

# Test processes fill the cores, where NumPy's waiting threads would spin. Read at its import.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

import database
import grammars
import moot
import readings
from dossier import AS_OF, DOSSIER, QUESTION, write_documents
from moot.settings_file import SettingsFile
from moot_orchestrator.llm.providers import PROVIDERS
from processes import Command
from scripted import ScriptedServer
from serving import served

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
for provider in PROVIDERS.values():
    for name in (*provider.keys, *provider.addresses, "OPENAI_API_VERSION", "AWS_PROFILE"):
        os.environ.pop(name, None)
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
# These servers live for minutes, too briefly to repay Java's optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1"
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Last come the files after which Neo4j must plan every query again, the longest first."""
    last = ["test_cluster", "test_unclean_stops", "test_shared_database"]
    items.sort(key=lambda item: last.index(item.path.stem) if item.path.stem in last else -1)


def pytest_collection_finish():
    # Or every full collection would walk all that the libraries have imported.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    with database.neo4j(folder) as variables, pytest.MonkeyPatch.context() as patch:
        for name, value in variables.items():
            patch.setenv(name, value)
        yield folder


@pytest.fixture
def managed(monkeypatch):
    """For tests that start or kill moot's own Neo4j, which they do even where Docker answers."""
    monkeypatch.delenv("MOOT_NEO4J_URI", raising=False)
    monkeypatch.delenv("MOOT_NEO4J_PASSWORD", raising=False)


@pytest.fixture
def trust(monkeypatch, tmp_path_factory):
    """Trusts a folder's moot.toml, for this test alone."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    return lambda folder: SettingsFile.of(folder).trust()


@pytest.fixture
def model():
    with ScriptedServer() as server:
        yield server
    grammars.compile_all(server.requests)  # so every schema of every protocol is compiled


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


@pytest.fixture
def cli(home, model, tmp_path):
    return Command(tmp_path, MOOT_HOME=str(home), MOOT_MODEL_URL=model.url)


@pytest.fixture
def api(settings):
    with served(settings) as client:
        yield client


@pytest.fixture
def name():
    """For a collection or a token of this test's own."""
    return f"n{uuid.uuid4().hex}"


@pytest.fixture
def cypher(session):
    """Runs any Cypher, as someone with the password could."""

    async def run(text, **parameters):
        result = await session.engine.store.driver.execute_query(text, parameters)
        return [record.data() for record in result.records]

    return run


@pytest.fixture
async def wipe(cypher):
    """Empties the home, now and whenever it is called."""

    async def run():
        some = "MATCH (n:!Migration) WITH n LIMIT 5000 DETACH DELETE n RETURN count(*) AS done"
        while (await cypher(some))[0]["done"]:
            pass

    await run()
    return run


@pytest.fixture(scope="session", autouse=True)
def _each_reading_once(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "readings"
    folder.mkdir(exist_ok=True)
    os.environ[readings.FOLDER] = str(folder)
