"""A quote that was read from a picture says so wherever it is shown."""

import csv
import io
from dataclasses import replace

import docx

from dossier import AS_OF, DOSSIER, QUESTION, write_documents
from moot import exports
from moot_knowledge.readers import plain


async def test_only_quotes_from_a_scan_are_marked_in_each_format(session, tmp_path, monkeypatch):
    typed = plain.read

    def scanning(data, encoding):
        for content in typed(data, encoding):
            blocks = tuple(block._replace(ocr=b"Retail" in data) for block in content.blocks)
            yield replace(content, blocks=blocks)

    monkeypatch.setattr(plain, "read", scanning)
    folder = write_documents(tmp_path / "docs", DOSSIER)
    found = await session.search("The bag levy", docs=folder, focus=-1)
    assert {one.document for one in found if one.ocr} == {"shops.md"} < {f.document for f in found}

    brief = await session.debate(QUESTION, docs=folder, as_of=AS_OF, rounds=2)
    marks = {(one.document, one.ocr) for claim in brief.claims for one in claim.evidence}
    assert {("shops.md", True)} == {mark for mark in marks if mark[1]} < marks
    debate = await session.engine.log.read(brief.id)
    case = exports.Case(debate, brief, await session.markdown(brief.id))
    for form in ("md", "html", "argdown", "aif"):
        text = exports.write(case, form).decode()
        assert "shops.md, read by OCR" in text
        assert text.count("read by OCR") == text.count("shops.md, read by OCR")
    rows = csv.DictReader(io.StringIO(exports.write(case, "csv").decode("utf-8-sig")))
    assert {row["document"] for row in rows if row["ocr"].casefold() == "true"} == {"shops.md"}
    for language, words in (("de", "Texterkennung"), ("zh", "文字识别")):
        other = exports.Case(debate, brief.model_copy(update={"language": language}), "")
        word = docx.Document(io.BytesIO(exports.write(other, "docx")))
        assert any(words in cell.text for row in word.tables[-1].rows for cell in row.cells)
    assert (await session.verify(brief.id)).ok
