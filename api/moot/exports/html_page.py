"""The brief as one HTML file, with no script and nothing to load."""

import re
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment

from moot.exports import Case
from moot_orchestrator.report.layout import laid_out


def html(case: Case) -> str:
    blocks = list(laid_out(case.brief, references=True))
    marks = {f"[{block.number}]" for block in blocks if block.style == "reference"}
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("brief.html").read_text("utf-8"))
    return template.render(
        brief=case.brief,
        runs=groupby(blocks, lambda block: block.style),
        marks=marks,
        # A brief of format 1 has its marks in its text. A quote's own "[2]" is not one of ours.
        split=re.compile(r"(“.*?”|\[\d+\])").split,
        style=files("moot").joinpath("pages/brief.css").read_text("utf-8"),
    )
