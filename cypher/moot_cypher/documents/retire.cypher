// The text stays, for the briefs that quote it. `sweep` takes the sentences.
MATCH (c:Collection {name: $collection})
SET c.revision = randomUUID()
WITH c
UNWIND $ids AS id
MATCH (d:Document {id: id})
SET d.current = false, d.stored = 0
