// The same speaker's next sentence, if it starts within `$gap` characters. An id ends in its
// sentence's offset, which saves reading all of a long document.
UNWIND $ids AS id
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence {id: id})
UNWIND range(s.end, s.end + $gap) AS start
MATCH (next:MootSentence {id: d.id + ':' + start})
WHERE coalesce(next.speaker, '') = coalesce(s.speaker, '')
RETURN id, next.text AS text
