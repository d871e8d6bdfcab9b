MATCH (d:Document {current: true})
RETURN collect([d.collection, d.file, d.path]) AS places
