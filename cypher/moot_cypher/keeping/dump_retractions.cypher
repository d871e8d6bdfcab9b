MATCH (n:Retraction) RETURN properties(n) AS record
