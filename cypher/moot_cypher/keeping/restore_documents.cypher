// A version that is here, or was removed here, keeps its state.
// `restoring` marks one that is to become current.
UNWIND $rows AS row
MERGE (d:MootDocument {id: row.record.id})
WITH d, row WHERE d.text IS NULL AND d.removed IS NULL
SET d:Document, d = row.record
FOREACH (_ IN CASE WHEN d.collection IS NULL THEN [1] ELSE [] END | SET d:Snapshot)
WITH d, row WHERE d.collection IS NOT NULL
SET d.restoring = CASE WHEN row.current THEN d.stored END
SET d.current = false, d.stored = 0
WITH d, row WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(d, 'title_embedding', row.vector)
