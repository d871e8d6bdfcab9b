"""E-mail: whose words are whose, and what becomes of attachments."""

from email.message import EmailMessage

import pytest

from files import content, said
from moot_knowledge import readers
from office_files import paragraph, word

OWN, THEIRS = "The roof will cost 9,000 euros.", "The roof is sound and needs no work."


def message(text=OWN, html=None, sender="Bauamt Köln <bau@example.org>"):
    made = EmailMessage()
    made["From"], made["Subject"] = sender, "Das Dach"
    made["Date"] = "Tue, 04 Mar 2025 23:30:00 -0500"
    made.set_content(text)
    if html:
        made.add_alternative(html, subtype="html")
    return made


def voices(found):
    spoken = zip(said(found), found.blocks, strict=True)
    return {" ".join(text.split()): b.relayed and b.speaker for text, b in spoken}


INTRO = "On 3 March 2025, Surveyor <s@example.org> wrote:"
HEADER = "From: Surveyor <s@example.org>\nSent: 3 March 2025\nTo: Office\nSubject: Roof"
IN_HTML = HEADER.replace("<", "&lt;").replace("\n", "<br>")
REPLIES = {
    "above": (f"{OWN}\n\n{INTRO}\n> {THEIRS}", None, "s@example.org"),
    "below": (f"> The roof is sound and\n> needs no work.\n{OWN}", None, "An earlier message"),
    "no empty line": (f"{OWN}\n{INTRO}\n> {THEIRS}", None, "s@example.org"),
    "nested": (f"{INTRO}\n> Why?\n>> {THEIRS}\n\n{OWN}", None, "An earlier message"),
    "whole": (f"{OWN}\n-----Original Message-----\n{HEADER}\n\n{THEIRS}", None, "Surveyor"),
    "German": (
        f"{OWN}\n\nVon: Surveyor [mailto:s@example.org]\nAn: Amt\n\n{THEIRS}",
        None,
        "Surveyor",
    ),
    "blockquote": (
        "",
        f"<p>{OWN}<blockquote type=cite>{THEIRS}</blockquote>",
        "An earlier message",
    ),
    "between the lines": (
        "",
        f"<div class=gmail_quote><blockquote>{THEIRS}</blockquote><div>{OWN}</div></div>",
        "An earlier message",
    ),
    "whole, in one paragraph": ("", f"<div>{OWN}<br>{IN_HTML}<br>{THEIRS}</div>", "Surveyor"),
    "marked lines in HTML": ("", f"{OWN}<br>&gt; {THEIRS}", "An earlier message"),
    "whole, in HTML": ("", f"<p>{OWN}<hr><div>{IN_HTML}</div><p>{THEIRS}", "Surveyor"),
}


@pytest.mark.parametrize("form", REPLIES)
def test_quoted_words_are_not_the_senders(form):
    text, html, author = REPLIES[form]
    found = voices(content(".eml", bytes(message(text, html))))
    assert (found[OWN], found[THEIRS]) == (False, author)


def test_a_journey_is_no_forwarded_message():
    found = voices(content(".eml", bytes(message(f"From: Alby\nTo: Brenn\n\n{OWN}"))))
    assert found[OWN] is False


def test_the_html_form_is_read_and_the_headers_are_the_metadata():
    found = content(".eml", bytes(message("It costs 30 45 euros.", "It costs <s>30</s> 45 euros.")))
    assert said(found) == ["It costs 45 euros."]
    assert found.fields == {"title": "Das Dach", "publisher": "Bauamt Köln", "date": "2025-03-04"}


def test_flowed_lines_and_a_wrong_charset_are_mended():
    head = (
        b"From: a@example.org\r\nContent-Type: text/plain; charset=us-ascii; format=flowed\r\n\r\n"
    )
    found = content(".eml", head + "The roof in \r\nKöln costs €9,000.\r\n".encode())
    assert said(found) == ["The roof in Köln costs €9,000."]


def test_an_attachment_is_a_document_of_its_own_or_is_named():
    sent = message()
    for name, data in (("a.docx", word(paragraph(THEIRS))), ("b.dwg", b"0"), ("c.docx", b"0")):
        sent.add_attachment(data, "application", "octet-stream", filename=name)
    sent.add_attachment(message("The gutter leaks.", sender="Caretaker <c@example.org>"))
    body, report, inner = readers.read(".eml", bytes(sent), None)
    assert (said(body), body.part) == ([OWN], None)
    assert "2 attachments (b.dwg, c.docx: it is corrupt" in body.note
    assert (said(report), report.part, report.fields) == ([THEIRS], "a.docx", {})
    assert (said(inner), inner.fields["publisher"]) == (["The gutter leaks."], "Caretaker")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_mailbox_gives_each_message_and_each_paragraph_once(newline):
    first = message(f"{THEIRS}\n\n>From 2019 on it was checked.", sender="Surveyor <s@example.org>")
    raw = (bytes(first), b"X-Broken: 1\n\n", bytes(message(f"{OWN}\n\n> {THEIRS}")))
    box = b"".join(b"From - Tue Mar  4 10:00:00 2025\n" + each + b"\n" for each in raw)
    one, bad, three = readers.read(".mbox", box.replace(b"\n", newline), None)
    assert (one.part, said(one)) == ("1", [THEIRS, "From 2019 on it was checked."])
    assert "not an e-mail" in bad.cause
    assert (three.part, said(three)) == ("3", [OWN])
