// A cited document leaves its name, as the end of its Evidence's link. Another leaves its id, if a
// debate may yet cite it, or if a restore must know that it was `$removed` from its collection.
MATCH (d:MootDocument) WHERE d.id IN $ids
WITH d, EXISTS { (:MootEvidence)-[:FROM]->(d) } AS cited, coalesce($removed, d.removed) AS removed
SET d = {
  id: d.id, collection: d.collection, current: false, stored: 0,
  removed: CASE WHEN removed THEN true END,
  path: CASE WHEN cited THEN d.path END, file: CASE WHEN cited THEN d.file END
}
WITH d WHERE NOT (cited OR $awaited IS NULL OR d.id IN $awaited OR d.removed IS NOT NULL)
DETACH DELETE d
