MATCH (d:MootDebate) WHERE d.closed >= $since
RETURN collect(d.id) AS ids
