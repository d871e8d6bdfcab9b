"""The docs' examples, as they are printed."""

import json
import re
import shlex
import tomllib

import typer.main

import moot
from database import ROOT
from dossier import DOSSIER, QUESTION, write_documents
from files import column, pdf
from moot.cli import app
from moot.protocol_list import PROTOCOLS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, *names):
    texts = (page.read_text("utf-8") for page in PAGES if page.stem in names or not names)
    return [b for text in texts for b in re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)]


def commands(*names):
    """The arguments of each call of moot."""
    text = "".join(blocks("sh", *names)).replace("\\\n", "")
    start = r"(?:^|&& |bin/|--rm )(?:MOOT_\S+ )*moot "
    return [shlex.split(c, True) for c in re.findall(rf"{start}(.*?)(?= &&| > |$)", text, re.M)]


def test_every_command_parses():
    assert len(commands()) > 40
    for words in commands():
        command = typer.main.get_command(app)
        while words and words[0] in getattr(command, "commands", ()):
            command, words = command.commands[words[0]], words[1:]
        assert command.name, words
        assert command.make_context("moot", words).args == []


def test_the_commands_run(cli, settings, tmp_path, name):
    """Not the servers, nor the pages whose examples have a test file of their own."""
    assert cli("examples").returncode == 0
    assert cli("examples").returncode == 2, "it must not overwrite"
    reports = write_documents(tmp_path / "reports", DOSSIER)
    (reports / "survey.pdf").write_bytes(pdf(column([f"The survey {name} had few replies."])))
    (tmp_path / "correction.pdf").write_bytes(pdf(column(["The figure on litter was withdrawn."])))
    (tmp_path / "claims.csv").write_text("claim\nThe levy cut litter.\n")
    moot.ingest(reports, "reports", settings=settings)
    debate = moot.debate(QUESTION, docs=reports, priors=False, settings=settings).id
    given = dict.fromkeys(("ID", "a5e1", "c07b"), debate) | {"id=a5e1": f"id={debate}"}
    for words in commands("README", "check", "search", "exports", "graph", "history"):
        if words[0] not in ("serve", "stale", "refresh", "examples"):
            done = cli(*(given.get(word, word) for word in words), MOOT_RULES__ROUNDS="1")
            assert done.returncode == 0, (words, done.stderr)


def test_the_settings_are_valid():
    tables = [text for text in blocks("toml") if not text.startswith("[project")]
    assert len(tables) > 4
    for text in tables:
        assert moot.Settings(**tomllib.loads(text)) != moot.Settings()


def test_the_python_and_the_cypher_run(settings, monkeypatch):
    monkeypatch.chdir(ROOT)
    for key, value in {"HOME": settings.home, "MODEL_URL": settings.model_url}.items():
        monkeypatch.setenv(f"MOOT_{key}", str(value))
    monkeypatch.setenv("MOOT_RULES", json.dumps({"rounds": 1}))
    [source] = blocks("python", "interface")
    exec(source, defined := {})
    assert defined["rows"]
    for cypher in blocks("cypher"):
        assert isinstance(moot.query(cypher), list)


async def test_the_docs_protocol_runs_on_the_same_loop(settings, docs, monkeypatch):
    [source] = blocks("python", "protocols")
    exec(source, defined := {})
    monkeypatch.setitem(PROTOCOLS, "roll-call", defined["PROTOCOL"])
    async with moot.connect(settings) as session:
        brief = await session.debate("The levy cut litter.", docs=docs, protocol="roll-call")
        assert (await session.verify(brief.id)).problems == []
    assert len(source.splitlines()) <= 30
    assert (brief.status, brief.verdict, len(brief.rejected)) == ("complete", "supported", 2)


async def test_the_architectures_protocol_runs_with_its_own_prompt(
    settings, model, docs, monkeypatch, tmp_path
):
    [source], [prompt] = blocks("python", "architecture"), blocks("jinja", "architecture")
    (folder := tmp_path / "prompts" / "pre_mortem").mkdir(parents=True)
    (folder / "explains.md").write_text(prompt)
    exec(source, defined := {})
    monkeypatch.setitem(PROTOCOLS, "pre-mortem", defined["PROTOCOL"])
    model.script["explains"] = lambda request: "Yes" if "burden" in request.quote else "No"
    async with moot.connect(settings.model_copy(update={"prompts": folder.parent})) as session:
        brief = await session.debate("Introduce a bag levy.", docs=docs, protocol="pre-mortem")
    assert [(a.side, a.evidence[0].document) for a in brief.anchors] == [("against", "shops.md")]


def test_each_link_in_the_docs_leads_somewhere():
    for page in PAGES:
        for file, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), page
            if part:
                headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                names = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert part in names, page
