"""Signs, equations, notes and text boxes in DOCX, ODT, RTF and PPTX."""

import pytest

from files import content, said
from moot_knowledge.readers.file_text import Unreadable
from office_files import ORDINARY, STRICT, odt, paragraph, rtf, run, shape, slide, slides, word


def field(code, result=""):
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    middle = f"<w:r><w:instrText>{code}</w:instrText></w:r>{step('separate')}{run(result)}"
    return step("begin") + middle + step("end")


def math(markup):
    terms = markup.replace("{", "<m:r><m:t>").replace("}", "</m:t></m:r>")
    return f"<m:oMath>{terms}</m:oMath>"


UP = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize("spaces", [ORDINARY, STRICT])
@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>4</w:t></w:r>', "−4"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', "✓"),
        (run("4 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "4 μg"),
        (run("\uf0b34"), "≥4"),
        ("<w:r><w:noBreakHyphen/><w:t>4</w:t></w:r>", "-4"),
        (field(r'SYMBOL 177 \f "Symbol"') + run("4"), "±4"),
        (field("REF total", "4"), "4"),
        (run("10") + run("-", UP) + run("3", UP), "10⁻³"),
        (run("10") + run("1.5", UP), "10^(1.5)"),
        (math("{2}<m:f><m:num>{1}</m:num><m:den>{2}</m:den></m:f>"), "2 1/2"),
        (math("<m:f><m:num>{a+b}</m:num><m:den>{n}</m:den></m:f>"), "(a+b)/n"),
        (math("<m:sSup><m:e>{R}</m:e><m:sup>{2}</m:sup></m:sSup>{=0.4}"), "R²=0.4"),
        (math("<m:rad><m:deg/><m:e><m:d><m:e>{n-1}</m:e></m:d></m:e></m:rad>"), "√(n-1)"),
    ],
)
def test_a_word_file_keeps_its_signs(markup, shown, spaces):
    found = content(".docx", word(paragraph("The result was ", markup, "."), spaces))
    assert said(found) == [f"The result was {shown}."]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (r"{\f1 -}4 {\f1\u-3987?}g", "−4 μg"),
        (r'{\field{\*\fldinst SYMBOL 177 \\f "Symbol"}{\fldrslt}}4', "±4"),
        (r"K\'f6ln, {\f2\'cc\'e8\'f0}, {\f3\'b1\'b1\'be\'a9}", "Köln, Мир, 北京"),
        (r"\u8364\'804 {\uc0\u-10179\u-8704} \{a\}", "€4 😀 {a}"),
        (r"\_4\~m{\super 3}", "-4 m³"),
        (r"{\*\unknown 7}{\field{\*\fldinst REF a}{\fldrslt 4}}", "4"),
        (
            r"{\mmath{\*\moMath{\mf{\mnum{\f0{\mr 1}}}{\mden{\f0\mr 3}}}}{\mmathPict{\pict 00}}}",
            "1/3",
        ),
        (r"{\pict\bin2 }}}", "[…]"),
    ],
)
def test_an_rtf_file_keeps_its_signs(markup, shown):
    assert said(content(".rtf", rtf(f"The result was {markup}."))) == [f"The result was {shown}."]


BOX = f"<w:txbxContent>{paragraph('The pier shut in May.')}</w:txbxContent>"
NOTED = {
    ".docx": word(
        paragraph("Fares", settings='<w:pStyle w:val="berschrift2"/>')
        + paragraph(
            "It carried 400",
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
            f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>",
            " people.",
            '<w:r><w:endnoteReference w:id="2"/></w:r>',
        ),
        styles='<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>',
        footnotes=f'<w:footnote w:id="2">{paragraph("Less the crew.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("In 2024.")}</w:endnote>',
    ),
    ".odt": odt(
        '<text:h text:outline-level="2">Fares</text:h><text:p>It carried 400<text:note>'
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>Less the crew.</text:p>"
        "</text:note-body></text:note><draw:frame><draw:text-box><text:p>The pier shut in May."
        "</text:p></draw:text-box></draw:frame><text:s/>people.<text:note><text:note-body>"
        "<text:p>In 2024.</text:p></text:note-body></text:note></text:p>"
    ),
    ".rtf": rtf(
        r"{\stylesheet{\s7 heading 2;}}\pard\s7 Fares\par\pard It carried 400{\super\chftn"
        r"{\footnote\chftn Less the crew.}}{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}"
        r"{\shptxt The pier shut in May.\par}}} people.{\*\footnote\ftnalt In 2024.}\par"
    ),
    ".html": '<h2>Fares</h2><p>It carried 400<sup id="fnref1"><a href="#fn1">1</a></sup> people.'
    '<a id="_ftnref2" href="#_ftn2"><sup>[2]</sup></a><p>The pier shut in May.<ol><li id="fn1">'
    'Less the crew. <a href="#fnref1">↩</a></ol><p>'
    '<a name="_ftn2" href="#_ftnref2">[2]</a> In 2024.',
}


@pytest.mark.parametrize("suffix", NOTED)
def test_notes_are_tied_to_their_marks_and_a_text_box_cuts_no_sentence(suffix):
    found = content(suffix, NOTED[suffix])
    assert said(found, "paragraph") == ["It carried 400 people.", "The pier shut in May."]
    assert said(found, "footnote") == ["Less the crew.", "In 2024."]
    before = [found.text[: block.anchor] for block in found.blocks[-2:]]
    assert before == ["Fares\n\nIt carried 400", "Fares\n\nIt carried 400 people."]
    assert (found.blocks[0].shape, found.blocks[0].level) == ("heading", 2)


def test_controls_and_tracked_changes_shift_no_column():
    def cell(text):
        return f"<w:tc>{paragraph(text)}</w:tc>"

    def control(inner, settings=""):
        return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{inner}</w:sdtContent></w:sdt>"

    unfilled = f"<w:tc>{control(paragraph('Click here'), '<w:showingPlcHdr/>')}</w:tc>"
    rows = (
        f"<w:tr>{cell('Pier')}{cell('Boats')}{cell('Fee')}</w:tr>"
        + control(f"<w:tr>{cell('North')}{control(cell('12'))}{cell('45')}</w:tr>")
        + f"<w:tr><w:trPr><w:del/></w:trPr>{cell('West')}{cell('1')}{cell('2')}</w:tr>"
        + f"<w:tr>{cell('South')}{unfilled}{cell('40')}</w:tr>"
    )
    joined = paragraph("Fees rose ", settings="<w:rPr><w:del/></w:rPr>") + paragraph("in May.")
    found = content(".docx", word(f"{paragraph('Table 2. Fees')}<w:tbl>{rows}</w:tbl>{joined}"))
    assert said(found) == [
        *("Table 2. Fees", "Pier: North; Boats: 12; Fee: 45", "Pier: South; Fee: 40"),
        "Fees rose in May.",
    ]
    assert {block.table for block in found.blocks[:3]} == {
        (1, "Table 2. Fees", ("Pier", "Boats", "Fee"))
    }


def test_prose_with_an_outline_level_and_a_slides_finding_can_be_cited():
    level = '<w:outlineLvl w:val="1"/>'
    body = paragraph("Fares", settings=level) + paragraph("They rose in May.", settings=level)
    assert [b.shape for b in content(".docx", word(body)).blocks] == ["heading", "paragraph"]
    title = "Fares rose by a tenth after May"
    found = content(".pptx", slides(slide(shape(title, role="title"))))
    assert said(found, "heading") == said(found, "passage") == [title]


def test_an_odt_formula_is_read():
    frame = '<draw:frame><draw:object href="./Object 1"/></draw:frame>'
    formula = "<math><mfrac><mn>1</mn><mn>3</mn></mfrac><annotation>1 over 3</annotation></math>"
    data = odt(f"<text:p>Only {frame} stayed.</text:p>", **{"Object 1/content.xml": formula})
    assert said(content(".odt", data)) == ["Only 1/3 stayed."]


def test_slides_are_read_in_their_order_with_notes():
    minus = '<r><rPr><sym typeface="Symbol"/></rPr><t>\uf02d4% on most routes</t></r>'
    first = slide(
        f"<grpSp>{shape('Fares moved by ', minus)}</grpSp>",
        shape("Fares", role="title"),
        shape("7", role="sldNum"),
        shape("An old draft", settings='hidden="1"'),
    )
    last = slide(shape("Two more boats were bought"), "<graphicFrame><chart/></graphicFrame>")
    pages = (first, slide(shape("Not shown"), settings='show="0"'), last)
    found = content(".pptx", slides(*pages, notes=slide(shape("Say that this is an estimate."))))
    assert said(found, "heading") == ["Fares"]
    assert said(found, "passage") == [
        *("Fares moved by −4% on most routes", "Say that this is an estimate."),
        "Two more boats were bought",
    ]
    assert [mark.locator for mark in found.marks] == ["slide 1", "slide 1, notes", "slide 3"]
    assert found.note == (
        "moot did not read 1 hidden passage (slide 1), 1 hidden slide (slide 2), 1 chart (slide 3)"
    )


@pytest.mark.parametrize(
    ("suffix", "data", "cause"),
    [
        (".rtf", rtf("It was cut off")[:-1], "ends too soon"),
        (".rtf", rtf("{" * 300 + "}" * 300), "nested over 200"),
        (".rtf", "Plain text.", "does not start as RTF"),
        (".pptx", word(""), "holds a document"),
        (".odt", odt("", **{"META-INF/manifest.xml": "<m><encryption-data/></m>"}), "encrypted"),
        (".eml", "Plain text.", "not an e-mail"),
        (".html", "<div>" * 20_001, "over 20,000 tags open"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_gives_its_cause(suffix, data, cause):
    with pytest.raises(Unreadable, match=cause):
        content(suffix, data)
