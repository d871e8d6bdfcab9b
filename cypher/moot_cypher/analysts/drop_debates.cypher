MATCH (n:MootDebate) WITH n LIMIT $limit DETACH DELETE n RETURN count(*) AS done
