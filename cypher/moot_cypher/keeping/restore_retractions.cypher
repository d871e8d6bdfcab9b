UNWIND $rows AS row
MERGE (r:Retraction {collection: row.record.collection, path: row.record.path})
  ON CREATE SET r += row.record
