UNWIND $rows AS row
MERGE (c:MootOriginalChunk {id: row.id})
  ON CREATE SET c:OriginalChunk, c += row
