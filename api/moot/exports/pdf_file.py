"""The brief as a tagged PDF/A. Typst gets its text as data, never as markup."""

import json
import re
from importlib.resources import files

import typst

from moot.exports import Case
from moot_graph.errors import BadInput, MootError, one_line
from moot_orchestrator.report.layout import laid_out


def pdf(case: Case) -> bytes:
    brief = case.brief
    blocks = [block.model_dump() for block in laid_out(brief, references=True)]
    data = {"id": brief.id, "title": brief.question, "language": brief.language, "blocks": blocks}
    try:
        # This standard refuses a character that no font has, where plain PDF prints a box.
        return typst.compile(
            files(__package__).joinpath("brief.typ").read_bytes(),
            sys_inputs={"brief": json.dumps(data)},
            pdf_standards="a-2b",
        )
    except typst.TypstError as error:
        if lacking := re.search(r'"(.+?)".* could not be displayed', error.message):
            raise BadInput(
                f"No installed font has “{lacking[1]}”. Install one that does, such as Noto Sans "
                "CJK for Chinese, or export DOCX or HTML."
            ) from error
        raise MootError(f"The PDF could not be set: {one_line(error)}. Export DOCX.") from error
