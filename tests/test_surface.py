"""What programs are written against."""

import surface


def test_no_documented_name_has_gone_and_each_new_one_is_recorded():
    recorded = set(surface.RECORD.read_text("utf-8").splitlines())
    assert recorded - surface.offered() == set(), "programs rely on these"
    assert surface.documented() - recorded == set(), "run tools/surface.py"


def test_the_reference_is_current():
    assert surface.REFERENCE.read_text("utf-8") == surface.reference(), "run tools/surface.py"
