// The versions of the files at or under a path that are current, or were left half-written.
MATCH (d:MootDocument {collection: $collection})
WHERE (d.file = $root OR d.file STARTS WITH $root + '/') AND (d.current OR d.stored > 0)
RETURN d.id AS id, d.file AS file, d.path AS path, d.current AS current, d.stored AS stored,
  d.stamp AS stamp, d.version AS version, d.reading AS reading
