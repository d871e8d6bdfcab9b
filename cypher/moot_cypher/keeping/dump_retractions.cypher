MATCH (n:MootRetraction) RETURN properties(n) AS record
