"""A brief that is stale or superseded says so first, wherever it is shown."""

import io
import zipfile

import docx
import pytest
from pdfminer.high_level import extract_text

from dossier import DOSSIER, QUESTION
from logs import anchored, opened
from moot import exports
from moot_orchestrator.report import builder, markdown, notice
from moot_orchestrator.report.brief import Cause


def text_of(form, data):
    if form == "pdf":
        return " ".join(extract_text(io.BytesIO(data)).split())
    if form == "docx":
        return " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)
    if form == "folder":
        archive = zipfile.ZipFile(io.BytesIO(data))
        return archive.read(archive.namelist()[0]).decode()
    return data.decode().replace("\\", "")


async def test_through_two_refreshes_and_in_every_format(session, docs, name):
    await session.ingest(docs, name)
    first = await session.debate(QUESTION, collection=name, priors=False)
    assert first.outdated is None
    await session.retract("shops.md", collection=name, reason="Miscounted")
    stale = (await session.brief(first.id)).outdated
    assert stale.text == "This brief is stale. shops.md was retracted (Miscounted)."
    [anchor] = await session.anchors(DOSSIER["audit.md"][2], collection=name, top=1)
    assert anchor.outdated == (await session.whatif(first.id, "C1")).outdated == stale

    second = await session.refresh(first.id)
    await session.discard(name, "bank.md")
    third = await session.refresh(second.id)
    old = (await session.resume(first.id)).outdated
    assert (old.newest, third.outdated) == (third.id, None)
    assert {cause.cause for cause in old.causes} == {"retracted", "removed"}
    assert list((await session.diff(first.id, third.id)).outdated) == [first.id]
    listed = [(one.stale, one.newest) for one in (await session.page(collection=name)).items]
    assert listed == [(False, None), (True, third.id), (True, third.id)]
    for form in exports.FORMATS:
        text = text_of(form, await session.export(first.id, form))
        for words in ("This brief is superseded.", "retracted (Miscounted)", third.id):
            assert words in text, form
        assert "Verdict:" not in text.partition("This brief is superseded.")[0]


async def test_an_anchor_that_fell_in_a_newer_version_is_not_offered(session, docs, name):
    await session.ingest(docs, name)
    said = "The bag levy cut plastic litter."
    old = await session.check(said, collection=name, depth="quick")
    assert [one.id for one in await session.anchors(said, collection=name)] == [old.anchors[0].id]
    # By then the audit is not yet written, so the new version does not hear it.
    await session.refresh(old.id, as_of=old.as_of.replace(year=2025, day=1))
    assert await session.anchors(said, collection=name) == []


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "de",
            "**Dieser Bericht ist durch eine neuere Fassung ersetzt.** zoll.pdf wurde geändert. "
            "Die neueste Fassung ist Debatte b2 (widerlegt).",
        ),
        ("zh", "**本简报已被新版本取代。** zoll.pdf 已被修改。 最新版本是辩论 b2（不成立）。"),
    ],
)
def test_the_notice_is_in_the_briefs_language(language, expected):
    brief = builder.write(anchored(opened()), "its end").model_copy(update={"language": language})
    cause = Cause(
        claim="a-C1", cause="changed", document="zoll.pdf", quote="", reason=None, by=None
    )
    outdated = notice.outdated(brief, [cause] * 2, [notice.Version("b2", "refuted", False, [])])
    text = markdown.render(brief.model_copy(update={"outdated": outdated}))
    assert text.split("\n\n")[1] == expected
