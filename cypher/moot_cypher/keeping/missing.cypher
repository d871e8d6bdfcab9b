// The versions under a path whose document has no current one, there or under another name.
MATCH (d:MootDocument {collection: $collection, current: false, stored: 0})
WHERE d.text IS NOT NULL AND d.restoring IS NULL
  AND (d.file = $root OR d.file STARTS WITH $root + '/')
  AND NOT EXISTS {
    MATCH (now:MootDocument {path: d.path})
    WHERE now.current AND now.collection = $collection AND now.file = d.file
  }
WITH collect(d) AS gone, collect(d.sketch) AS sketches
WITH gone, COLLECT {
  MATCH (now:MootDocument {collection: $collection, current: true}) WHERE now.sketch IN sketches
  RETURN [now.sketch, size(now.text)]
} AS moved
UNWIND gone AS d
WITH d WHERE NOT [d.sketch, size(d.text)] IN moved
RETURN d.id AS id, d.file AS file
