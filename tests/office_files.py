"""Small Office, OpenDocument and RTF files, written as their markup."""

import io
from zipfile import ZipFile

import openpyxl

from files import saved, zipped

ORDINARY = "http://schemas.openxmlformats.org/{}/2006/{}"
STRICT = "http://purl.oclc.org/ooxml/{}/{}"


def links(**targets):
    kinds = ORDINARY.format("officeDocument", "relationships")
    listed = "".join(
        f'<Relationship Id="{key}" Type="{kinds}/{key.rstrip("0123456789")}" Target="{target}"/>'
        for key, target in targets.items()
    )
    return f"<Relationships>{listed}</Relationships>"


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, settings=""):
    inner = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{inner}</w:p>"


def word(body, spaces=ORDINARY, **parts):
    """`parts` are the insides of `styles`, `footnotes` and the like."""
    names = " ".join(
        f'xmlns:{prefix}="{spaces.format(*name)}"'
        for prefix, name in {
            "w": ("wordprocessingml", "main"),
            "m": ("officeDocument", "math"),
            "a": ("drawingml", "main"),
            "mc": ("markup", "compatibility"),
        }.items()
    )
    return zipped(
        {
            "_rels/.rels": links(officeDocument="word/document.xml"),
            "word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": links(**{name: f"{name}.xml" for name in parts}),
            **{f"word/{k}.xml": f"<w:{k} {names}>{v}</w:{k}>" for k, v in parts.items()},
        }
    )


def shape(*runs, role="body", settings=""):
    inner = "".join(r if r.startswith("<") else f"<r><t>{r}</t></r>" for r in runs)
    about = f'<nvSpPr><cNvPr {settings}/><nvPr><ph type="{role}"/></nvPr></nvSpPr>'
    return f"<sp>{about}<txBody><p>{inner}</p></txBody></sp>"


def slide(*shapes, settings=""):
    return f'<sld xmlns="urn:s" {settings}><cSld><spTree>{"".join(shapes)}</spTree></cSld></sld>'


def slides(*pages, notes=None):
    """`pages` are in the order shown, and are stored the other way round."""
    names = {f"slide{n}": f"slides/{len(pages) - n}.xml" for n in range(len(pages))}
    order = "".join(f'<sldId id="9" r:id="{key}"/>' for key in names)
    return zipped(
        {
            "_rels/.rels": links(officeDocument="/ppt/presentation.xml"),
            "ppt/presentation.xml": '<presentation xmlns:r="urn:r">'
            f"<sldIdLst>{order}</sldIdLst></presentation>",
            "ppt/_rels/presentation.xml.rels": links(**names),
            **{f"ppt/{name}": page for name, page in zip(names.values(), pages, strict=True)},
            f"ppt/slides/_rels/{len(pages)}.xml.rels": links(notesSlide="../notes.xml"),
            "ppt/notes.xml": notes or slide(),
        }
    )


def odt(body, styles="", **members):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in {
            **{name: name for name in ("office", "text", "style", "table")},
            "draw": "drawing",
        }.items()
    )
    inside = f"{styles}<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:all {spaces}>{inside}</office:all>", **members})


def rtf(body):
    fonts = r"{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset204 Arial;}{\f3\fcharset134 SimSun;}"
    return r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl" + fonts + "}" + body + "}"


def sheet(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book.active


def workbook(active, edit=lambda xml: xml):
    with ZipFile(io.BytesIO(saved(active.parent))) as archive:
        return zipped({name: edit(archive.read(name).decode()) for name in archive.namelist()})
