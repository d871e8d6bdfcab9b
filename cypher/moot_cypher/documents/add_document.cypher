// A version is not searched until `make_current`, so a half-written one is never seen.
MERGE (d:Document {id: $document.id})
  ON CREATE SET d += $document, d.current = false, d.whole = false
RETURN d.whole AS whole
