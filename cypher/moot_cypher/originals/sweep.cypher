// Some of the chunks of files that have gone, or were cut off. Run until none is left.
MATCH (c:MootOriginalChunk {collection: $collection})
WHERE NOT EXISTS { (:MootOriginal {id: c.original}) }
WITH c LIMIT $limit
DETACH DELETE c
RETURN count(*) AS done
