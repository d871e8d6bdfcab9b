// What a shelf lists of each document that is still stored.
UNWIND $documents AS id
MATCH (d:MootDocument {id: id}) WHERE d.text IS NOT NULL
WITH d ORDER BY d.path, d.id
RETURN collect(d {.id, .path, .title, .publisher, .date, characters: size(d.text)}) AS documents
