MATCH (o:MootOriginal {collection: $collection})
RETURN o.id AS id, o.name AS name, o.size AS size, o.is_list AS is_list, o.made AS made
