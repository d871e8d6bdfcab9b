// Once its chunks are in, a file replaces the one of its name. Lists of one name add up instead.
UNWIND $rows AS row
MERGE (o:MootOriginal {id: row.id})
SET o:Original, o += row
WITH o WHERE NOT o.is_list
WITH collect(o.name) AS names, collect(o.id) AS ids
MATCH (old:MootOriginal {collection: $collection})
WHERE old.name IN names AND NOT old.is_list AND NOT old.id IN ids
DETACH DELETE old
