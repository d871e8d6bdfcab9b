MATCH (d:Document {path: $path}) WHERE d.collection = $collection
WITH d LIMIT 1
MERGE (r:Retraction {collection: $collection, path: $path})
SET r.reason = $reason, r.time = timestamp()
RETURN r.path AS path
