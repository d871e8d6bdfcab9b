MATCH (d:MootDocument {path: $path}) WHERE d.collection = $collection
WITH d LIMIT 1
MERGE (r:MootRetraction {collection: $collection, path: $path})
SET r:Retraction, r.reason = $reason, r.time = timestamp()
RETURN r.path AS path
