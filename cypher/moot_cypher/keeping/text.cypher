MATCH (d:MootDocument {id: $id})
RETURN d {.path, .version, .title, .publisher, .date, .url, .tier, .text, .current} AS document
