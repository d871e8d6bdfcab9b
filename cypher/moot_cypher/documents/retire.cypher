// The text stays, for the briefs that quote it. `sweep` takes the sentences.
UNWIND $ids AS id
MATCH (d:Document {id: id})
SET d.current = false, d.stored = 0
