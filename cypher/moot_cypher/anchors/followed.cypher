MATCH (d:Debate) RETURN DISTINCT d.collection AS collection
