MATCH (c:MootCollection {name: $collection}) SET c.refused = $refused
