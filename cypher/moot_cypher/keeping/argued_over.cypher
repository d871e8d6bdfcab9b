MATCH (d:MootDebate {id: $debate}) RETURN d.collection AS collection
