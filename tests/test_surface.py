"""What programs are written against."""

import re

import surface


def test_no_public_name_has_gone_and_each_new_one_is_recorded():
    recorded, now = set(surface.RECORD.read_text("utf-8").splitlines()), surface.surface()
    assert recorded - now == set(), "programs rely on these"
    assert now - recorded == set(), "run tools/surface.py"


def test_the_reference_is_current():
    assert surface.REFERENCE.read_text("utf-8") == surface.reference(), "run tools/surface.py"


def test_each_link_in_the_docs_leads_somewhere():
    for page in (surface.ROOT / "README.md", *(surface.ROOT / "docs").glob("*.md")):
        for file, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), page
            if part:
                headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                names = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert part in names, page
