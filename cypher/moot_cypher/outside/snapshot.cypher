// In no collection and without embeddings, so that no search of the user's documents finds it.
MERGE (d:Document {id: $document.id})
  ON CREATE SET d:Snapshot, d += $document, d.whole = true, d.fetched = datetime()
WITH d
UNWIND $sentences AS row
MERGE (s:Sentence {id: row.id})
  ON CREATE SET s += row
MERGE (d)-[:HAS_SENTENCE]->(s)
