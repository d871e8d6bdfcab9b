// Without `$path`, all that is stored of a collection. With it, each version that still has text.
MATCH (d:MootDocument {collection: $collection})
WHERE $path IS NULL OR (d.path = $path AND d.text IS NOT NULL)
RETURN d.id AS id, d.file AS file, d.current AS current
