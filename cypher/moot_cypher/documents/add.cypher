// One batch. A version is searched only once its last sentence is in, and then replaces the old.
// The write to the collection locks it, so that a re-index cannot start in between.
MATCH (c:MootCollection {name: $collection})
SET c.updated = timestamp()
WITH c WHERE c.model = $model
SET c.revision = randomUUID()
WITH c
CALL () {
  UNWIND $documents AS row
  MERGE (d:MootDocument {id: row.document.id})
    ON CREATE SET d:Document, d.current = false, d.stored = 0
  SET d += row.document
  REMOVE d.second_title_embedding
  WITH d, row
  CALL db.create.setNodeVectorProperty(d, 'title_embedding', $titles[row.title])
}
CALL () {
  UNWIND $parts AS part
  MATCH (d:MootDocument {id: part.document})
  SET d.stored = part.stored
  WITH d, part
  UNWIND part.rows AS row
  MERGE (s:MootSentence {id: row.sentence.id})
    ON CREATE SET s:Sentence, s += row.sentence, s.title = d.title
  MERGE (d)-[:HAS_SENTENCE]->(s)
  WITH s, row
  CALL db.create.setNodeVectorProperty(s, 'embedding', row.embedding)
}
CALL () {
  UNWIND $finished AS row
  MATCH (d:MootDocument {id: row.id})
  SET d.current = true
  WITH row
  MATCH (old:MootDocument {id: row.replaces})
  SET old.current = false, old.stored = 0
}
RETURN c.model AS model
