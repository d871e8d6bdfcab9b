// The text stays, for the briefs that quote it. `sweep` takes the sentences.
MATCH (c:MootCollection {name: $collection})
SET c.revision = randomUUID()
WITH c
UNWIND $ids AS id
MATCH (d:MootDocument {id: id})
SET d.current = false, d.stored = 0
