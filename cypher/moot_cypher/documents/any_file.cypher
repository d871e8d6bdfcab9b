// A row if the collection holds more than tools' results, whose `file` is their id.
MATCH (d:MootDocument {collection: $collection, current: true}) WHERE d.file <> d.id
RETURN d.id AS id LIMIT 1
