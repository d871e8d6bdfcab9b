MATCH (n:MootFeedback {kind: $kind})
RETURN n.body AS body ORDER BY n.made, n.id
