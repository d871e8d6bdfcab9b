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
import pypdfium2
import pytest
import typst

import hearings
import moot
import scripted_thorough as says
from dossier import AS_OF, HOSTILE, MARKUP, QUESTION, write_documents
from moot import blocking, exports
from moot_orchestrator.report.brief import Brief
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
        model.script["rule"] = says.ruling(unsound="revenue")
        return blocking.run(argue, moot.Settings(home=home, model_url=model.url))


def asking(case, question, language):
    brief = case.brief.model_copy(
        update={"question": question, "proposition": question, "language": language}
    )
    return exports.Case(case.debate, brief, case.markdown)


def text_of(case, form):
    data = io.BytesIO(exports.write(case, form))
    if form == "docx":
        return "\n".join(one.text for one in docx.Document(data).element.body.xpath(".//w:p"))
    if form == "pdf":  # in the order of writing, so that a table's cells stay whole
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return lxml.html.parse(data).getroot().text_content()


def built(debate):
    closed = hearings.closed(debate)
    return exports.Case(closed, Brief(**closed.close.brief), closed.close.markdown)


@pytest.mark.parametrize("form", ["html", "docx", "pdf"])
def test_a_document_shows_markup_as_text_and_numbers_every_source(case, form):
    text = re.sub(r"\s", "", text_of(case, form))
    memo, table = text.split("who,where")
    assert re.sub(r"\s", "", ASKED) in memo
    assert len(case.brief.anchors) == 2
    for n, source in enumerate((claim.evidence[0] for claim in case.brief.anchors), 1):
        assert f"[{n}]" in memo
        assert re.sub(r"\s", "", f"“{source.quote}”") in table
        assert source.fingerprint in table
    assert "=cmd|<script>" in table


@pytest.mark.parametrize("form", ["html", "docx", "pdf"])
def test_a_document_sets_the_options_against_the_issues(form):
    text = re.sub(r"\s", "", text_of(built(hearings.roofs()), form))
    assert "issueSteelSlateThatch" in text
    assert "Countsinfavour(moderatecertainty)–" in text


def test_a_citation_in_word_leads_to_its_row():
    body = docx.Document(io.BytesIO(exports.write(built(hearings.reminders()), "docx"))).element
    rows = body.xpath("//w:tr//w:bookmarkStart/@w:name")
    assert (set(body.xpath("//w:hyperlink/@w:anchor")), len(rows)) == (set(rows), 5)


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
    assert "证据" in text


def test_a_pdf_is_refused_rather_than_set_with_empty_boxes(case):
    with pytest.raises(moot.BadInput, match="No installed font has"):
        exports.write(asking(case, "Is \U0003134a rare?", "en"), "pdf")


def test_no_cell_of_the_csv_is_a_formula(case):
    rows = list(csv.DictReader(io.StringIO(exports.write(case, "csv").decode("utf-8-sig"))))
    assert [row["rank"] for row in rows] == ["1", "2", ""]
    assert "'=cmd|<script>window.hacked=1</script>" in [row["publisher"] for row in rows]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_the_csv_has_every_finding_whether_or_not_a_claim_rests_on_it():
    aside = hearings.finding(2, "menu", "Soup is on.", side=None, bearing="background")
    debate = hearings.read(hearings.framed(), hearings.finding(1, "leeds", "It rose."), aside)
    text = exports.write(built(hearings.argued(debate, "C1", "It grew.", 1)), "csv").decode()
    assert [
        (row["claim"], row["quote"], row["finding_status"], row["issue"])
        for row in csv.DictReader(io.StringIO(text))
    ] == [
        ("It grew.", "It rose.", "stands", hearings.ISSUES[0]),
        ("", "Soup is on.", "context", hearings.ISSUES[0]),
    ]


def test_the_csv_and_the_json_hold_both_of_two_findings_that_share_a_quote():
    said = "Dredging deepened the channel and clouded the bay."
    first = hearings.finding(1, "leeds", said)
    twin = first.model_copy(update={"id": "F1.2", "text": "Dredging clouded the bay."})
    debate = hearings.argued(hearings.read(hearings.framed(), first, twin), "C1", said, 1, 2)
    case = built(hearings.written(debate, ("answer", said, "F1.1")))
    rows = csv.DictReader(io.StringIO(exports.write(case, "csv").decode("utf-8-sig")))
    in_json = [one["id"] for one in json.loads(exports.write(case, "json"))["findings"]]
    assert [row["finding"] for row in rows] == in_json == ["debate-F1.1", "debate-F1.2"]


def test_every_node_of_the_aif_takes_part_in_the_argument(case):
    written = json.loads(exports.write(case, "aif"))
    ends = {edge[end] for edge in written["edges"] for end in ("fromID", "toID")}
    assert ends == {node["nodeID"] for node in written["nodes"]}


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
