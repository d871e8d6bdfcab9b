MATCH (d:MootDebate) RETURN DISTINCT d.collection AS collection
