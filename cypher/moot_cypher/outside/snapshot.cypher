// In no collection and without embeddings, so that no search of the user's documents finds it.
MERGE (d:MootDocument {id: $document.id})
// It is new, or was erased with a debate.
FOREACH (_ IN CASE WHEN d.text IS NULL THEN [1] ELSE [] END |
  SET d:Document:Snapshot, d = $document, d.whole = true, d.fetched = datetime())
WITH d
UNWIND $sentences AS row
MERGE (s:MootSentence {id: row.id})
  ON CREATE SET s:Sentence, s += row
MERGE (d)-[:HAS_SENTENCE]->(s)
