MATCH (d:Debate) WHERE d.closed >= $since
RETURN collect(d.id) AS ids
