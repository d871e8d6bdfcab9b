MATCH (d:MootDocument {current: true})
RETURN collect([d.collection, d.file, d.path]) AS places
