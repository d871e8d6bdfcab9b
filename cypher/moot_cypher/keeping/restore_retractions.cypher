UNWIND $rows AS row
MERGE (r:MootRetraction {collection: row.record.collection, path: row.record.path})
  ON CREATE SET r:Retraction, r += row.record
