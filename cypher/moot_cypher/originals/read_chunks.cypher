UNWIND $ids AS id
MATCH (c:MootOriginalChunk {id: id})
RETURN id, c.data AS data
