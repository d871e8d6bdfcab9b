"""Files of statements, as people save them."""

import pytest

import moot
from moot_knowledge.readers import statement_files

TEXTS = ["The levy cut litter, by 40%.", "Größere Läden zahlen mehr; kleine nicht."]
A, B = TEXTS


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return statement_files.read(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("claims.txt", f"{A}\n{B}"),
        ("claims", f"\r\n{A}\r\n\r\n  {B}\r\n"),
        ("CLAIMS.MD", f"# To check\n\n- {A}\n2. {B}\n---\n"),
        ("a.csv", f'id,claim\n1,"{A}"\n2,{B}\n'),
        ("a.csv", f'Claims;\n;\nID ; Statement \n1;{A}\n;\n2;"{B}"\n'),
        ("a.csv", f'sep=;\nText;Label\n{A};true\n"{B}";\n'),
        ("a.csv", f'Claim\n"{A}"\n{B}\n'),
        ("a.csv", f"claim\n{A}\n{B}\n"),
        ("a.csv", f'"{A}"\n"{B}"\n'),
        ("a.tsv", f"text\tclaim\nsome passage\t{A}\nanother\t{B}\n"),
        ("a.jsonl", f'{{"Claim": "{A}"}}\n\n{{"id": 2, "statement": "{B}", "evidence": {{}}}}\n'),
    ],
)
def test_ordinary_variants_give_the_same_statements(tmp_path, name, text, encoding):
    assert [row.text for row in read(tmp_path, name, text, encoding)] == TEXTS


def test_an_id_goes_with_its_statement(tmp_path):
    rows = read(tmp_path, "a.jsonl", f'{{"claim_id": 0, "claim": "{A}"}}\n{{"text": "{B}"}}')
    assert [(row.id, row.line) for row in rows] == [("0", 1), (None, 2)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "\n \n", "holds no statement"),
        ("a.csv", "id,claim\n", "holds no statement"),
        ("a.csv", "id,remark\n1,Litter fell.\n", "no column is headed"),
        ("a.csv", "id,claim\n1,Litter fell.\n2,\n", "row 3: it has no statement"),
        ("a.csv", "id,claim\n1,Litter fell, but not much.\n2,It rose.\n", "row 2: it has more"),
        ("a.csv", 'id,claim\n1,"Litter fell.\n', "quotation marks"),
        ("a.jsonl", '{"claim": "Litter fell."}\n{"claim": \n', "line 2: it is not JSON"),
        ("a.jsonl", '{"claim": 7}', "line 1: it has no statement"),
        ("a.pdf", "Litter fell.", "its type is not one of"),
        ("a.txt", "x\n" * (statement_files.MAX_STATEMENTS + 1), "over 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_would_lose_a_statement_is_refused_with_the_cause(tmp_path, name, text, cause):
    with pytest.raises(moot.BadInput, match=cause):
        read(tmp_path, name, text)
