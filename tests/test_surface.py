"""What programs are written against."""

import surface


def test_no_public_name_has_gone_and_each_new_one_is_recorded():
    recorded, now = set(surface.RECORD.read_text("utf-8").splitlines()), surface.surface()
    assert recorded - now == set(), "programs rely on these"
    assert now - recorded == set(), "run tools/surface.py"


def test_the_reference_is_current():
    assert surface.REFERENCE.read_text("utf-8") == surface.reference(), "run tools/surface.py"
