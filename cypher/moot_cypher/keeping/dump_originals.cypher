MATCH (n:MootOriginal) RETURN properties(n) AS record ORDER BY n.id
