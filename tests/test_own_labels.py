"""Every query names only moot's own nodes, so that a database can be shared."""

import re
from pathlib import Path

import pytest

import moot_cypher

ROOT = Path(moot_cypher.__file__).parent
# These are about what an earlier moot wrote, under the plain labels.
EXEMPT = ("upgrade/needed", "migrations/007_own_labels")
QUERIES = {
    name: path.read_text("utf-8")
    for path in ROOT.glob("*/*.cypher")
    if (name := f"{path.parent.name}/{path.stem}") not in EXEMPT
}
NODE = r"\(\s*(\w*)(?::([\w\s|:&!%]+?))?\s*(?:\{[^{}]*\})?\s*\)"
BEFORE = r"(?:MATCH|MERGE|CREATE|FOR)\s+(?:\w+ = )?|EXISTS \{\s*|\), |[-\]]->?\s*"
IN_PATTERN = rf"(?=(?:{BEFORE}){NODE}|{NODE}\s*<?-[-\[])"


def breaches(query):
    text = re.sub(r"//.*|COUNT \{ \(n\)--\(\) \}", "", query)  # that looks for others' links
    for found in re.finditer(IN_PATTERN, text):
        name, labels = found.group(1, 2) if found[1] is not None else found.group(3, 4)
        if labels:
            if not all(label.strip().startswith("Moot") for label in re.split("[|:&]", labels)):
                yield f"({name}:{labels}): name only labels that start with Moot"
        elif not name or not re.search(rf"\(\s*{name}:Moot|AS {name}\b", text):
            yield f"({name}): give the node its Moot label"
    for name, label in re.findall(r"(?:MERGE|CREATE) (?:\(\w+\)\S+)?\((\w+):Moot(\w+)", text):
        if not re.search(rf"SET {name}:{label}\b", text):
            yield f"SET {name}:{label} after the MERGE"
    for name in re.findall(r"(?:INDEX|CONSTRAINT) (\w+) IF", text):
        if not name.startswith("moot_") and name != "evidence_index":
            yield f"{name}: start its name with moot_"
    if "awaitIndexes" in text:
        yield "awaitIndexes waits for others' indexes; `migrate` waits for moot's"
    if re.search(r"(?<!DETACH )DELETE (?!link\b)", text):
        yield "DETACH DELETE a node, since others may link to it. Call a relationship `link`"


def test_every_query_keeps_to_moots_own_nodes():
    assert len(QUERIES) > 80
    assert {name: found for name, text in QUERIES.items() if (found := [*breaches(text)])} == {}


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (t:Token) RETURN t",
        "MATCH (n) RETURN count(n)",
        "MATCH (n:MootRole|Claim {id: $id}) RETURN n",
        "MATCH (c:MootClaim), (e:Evidence) RETURN e",
        "MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s) RETURN s",
        "MATCH (e:MootEvidence) WHERE NOT EXISTS { ()-->(e) } RETURN e",
        "MATCH (d:MootDebate) WHERE EXISTS { (:Log {id: d.id}) } RETURN d",
        "MERGE (o:MootOriginal {id: $id}) SET o.size = 1",
        "CREATE INDEX original_id IF NOT EXISTS FOR (n:MootOriginal) ON (n.id)",
        "CREATE INDEX moot_original_id IF NOT EXISTS FOR (n:Original) ON (n.id)",
        "MATCH (t:MootToken) DELETE t",
    ],
)
def test_a_query_that_could_reach_anothers_nodes_is_noticed(query):
    assert len({*breaches(query)}) == 1
