"""Each export is read back by a library that knows its format."""

import csv
import io
import json
import os
import re
import subprocess

import docx
import lxml.html
import networkx
import pytest
import typst
from pdfminer.high_level import extract_text

import moot
from dossier import AS_OF, HOSTILE, MARKUP, QUESTION, write_documents
from moot import blocking, exports
from scripted import ScriptedServer

ASKED = f"Should the city introduce a bag levy {MARKUP}?"
ARGUEBUF = """
import json, sys, arguebuf
graph = arguebuf.load.aif(json.load(sys.stdin))
schemes = [type(node.scheme).__name__ for node in graph.scheme_nodes.values()]
atoms = [node.plain_text for node in graph.atom_nodes.values()]
print(json.dumps([atoms, schemes, len(graph.edges)]))
"""


@pytest.fixture(scope="module")
def case(home, tmp_path_factory):
    """Two anchors, and a claim that fell."""

    async def argue(session):
        folder = write_documents(tmp_path_factory.mktemp("docs"), HOSTILE)
        brief = await session.debate(QUESTION, docs=folder, as_of=AS_OF)
        state = await session.engine.log.read(brief.id)
        return asking(exports.Case(state, brief, await session.markdown(brief.id)), ASKED, "en")

    with ScriptedServer() as model:
        model.script["support"] = lambda request: "No" if "revenue" in request.quote else None
        return blocking.run(argue, moot.Settings(home=home, model_url=model.url))


def asking(case, question, language):
    brief = case.brief.model_copy(update={"question": question, "language": language})
    return exports.Case(case.debate, brief, case.markdown)


def text_of(case, form):
    data = io.BytesIO(exports.write(case, form))
    if form == "docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(data).paragraphs)
    return extract_text(data) if form == "pdf" else lxml.html.parse(data).getroot().text_content()


@pytest.mark.parametrize("form", ["html", "docx", "pdf"])
def test_a_document_shows_markup_as_text_and_numbers_every_source(case, form):
    text = re.sub(r"\s", "", text_of(case, form))
    body, references = text.split("References")
    quoted = [claim.evidence[0] for claim in (*case.brief.anchors, *case.brief.rejected)]
    assert len(quoted) == 3
    assert re.sub(r"\s", "", ASKED) in body
    for n, source in enumerate(quoted, 1):
        assert re.sub(r"\s", "", source.quote) in body
        assert f"[{n}]" in body
    assert re.findall(r"[0-9a-f]{16}@[0-9a-f]{16}", references) == [s.fingerprint for s in quoted]


def test_the_html_file_loads_and_runs_nothing(case):
    page = lxml.html.fromstring(exports.write(case, "html"))
    assert page.xpath("//script | //img | //link | //@src") == []
    assert set(page.xpath("//@href")) == {f"#{name}" for name in page.xpath("//@id")}


@pytest.mark.skipif(
    not any("CJK" in family for family in typst.Fonts().families()), reason="needs Noto CJK"
)
@pytest.mark.parametrize("form", ["docx", "pdf"])
def test_a_chinese_brief_is_set_in_chinese(case, form):
    text = text_of(asking(case, "城市应该征收塑料袋费吗？", "zh"), form)
    assert "城市应该征收塑料袋费吗？" in text
    assert "参考来源" in text


def test_a_pdf_is_refused_rather_than_set_with_empty_boxes(case):
    with pytest.raises(moot.BadInput, match="No installed font has"):
        exports.write(asking(case, "Is \U0003134a rare?", "en"), "pdf")


def test_no_cell_of_the_csv_is_a_formula(case):
    rows = list(csv.DictReader(io.StringIO(exports.write(case, "csv").decode("utf-8-sig"))))
    assert [row["rank"] for row in rows] == ["1", "2", ""]
    assert "'=cmd|<script>window.hacked=1</script>" in [row["publisher"] for row in rows]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_graphml_holds_the_claims_with_their_quotes(case):
    graph = networkx.read_graphml(io.BytesIO(exports.write(case, "graphml")))
    assert graph.nodes[case.brief.id]["text"] == QUESTION
    for claim in (*case.brief.anchors, *case.brief.rejected):
        assert graph.nodes[claim.id]["status"] == claim.status
        assert claim.evidence[0].quote in [graph.nodes[end]["text"] for end in graph[claim.id]]


@pytest.mark.skipif("ARGUEBUF_PYTHON" not in os.environ, reason="arguebuf has its own environment")
def test_arguebuf_reads_every_node_and_edge_of_the_aif(case):
    data = exports.write(case, "aif")
    command = [os.environ["ARGUEBUF_PYTHON"], "-c", ARGUEBUF]
    atoms, schemes, edges = json.loads(subprocess.check_output(command, input=data))
    written = json.loads(data)
    assert (len(atoms) + len(schemes), edges) == (len(written["nodes"]), len(written["edges"]))
    assert {docket.claim.statement for docket in case.debate.claims.values()} <= set(atoms)
    # The challenge that was upheld, and the claim against the motion.
    assert schemes.count("Attack") == 2


PARSE_ARGDOWN = """
import { readFileSync } from "node:fs";
import { ArgdownApplication, JSONExportPlugin, ModelPlugin, ParserPlugin } from "@argdown/core";
const app = new ArgdownApplication();
for (const Plugin of [ParserPlugin, ModelPlugin, JSONExportPlugin])
  app.addPlugin(new Plugin(), Plugin.name);
const process = ["ParserPlugin", "ModelPlugin", "JSONExportPlugin"];
const given = { input: readFileSync(0, "utf8"), process, throwExceptions: true };
console.log(app.run({ ...given, parser: { throwExceptions: true } }).json);
"""


def read_argdown(data):
    command, folder = ["node", "--input-type=module", "-e", PARSE_ARGDOWN], os.environ["ARGDOWN"]
    return json.loads(subprocess.check_output(command, cwd=folder, input=data))


@pytest.mark.skipif("ARGDOWN" not in os.environ, reason="needs a folder with @argdown/core")
def test_argdown_parses_and_keeps_every_sign_as_text(case):
    with pytest.raises(subprocess.CalledProcessError):
        read_argdown(b"[A]: a\n\n  + [B]: b\n(1")
    parsed = read_argdown(exports.write(case, "argdown"))
    [motion] = [member for member in parsed["statements"]["Motion"]["members"] if "text" in member]
    assert motion["text"].strip() == f"{ASKED} #contested"
    towards = {(r["from"], r["relationType"]) for r in parsed["relations"] if r["to"] == "Motion"}
    sides = {"for": "support", "against": "attack"}
    assert towards == {(key, sides[d.side]) for key, d in case.debate.claims.items() if d.side}


def test_the_command_and_the_api_write_the_same(case, cli, api, tmp_path):
    debate = case.brief.id
    assert cli("export", debate[:6]).stdout == case.markdown
    assert json.loads(cli("export", debate, "--format", "json").stdout)["id"] == debate
    told = json.loads(cli("export", debate, "--format", "PDF", "--json").stdout)
    assert (tmp_path / told["path"]).read_bytes().startswith(b"%PDF")
    assert cli("export", debate, "--output", "out.aif.json").returncode == 0
    sent = api.get(f"/debates/{debate}/export", params={"format": "aif"})
    assert sent.content == (tmp_path / "out.aif.json").read_bytes()
    assert f"{debate}.aif.json" in sent.headers["content-disposition"]
    assert cli("export", debate, "--output", "missing/out.pdf").returncode == 2
