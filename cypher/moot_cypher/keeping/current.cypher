// With those that a restore is about to make current.
MATCH (d:MootDocument) WHERE d.current OR d.restoring IS NOT NULL
RETURN collect(d {.id, .collection, .file, .path, .current}) AS documents
