// Claims rejected three or more times that their author still holds.
MATCH (author:MootRole)-[:ASSERTED]->(c:MootClaim {response: 'hold'})
WHERE c.rejections >= 3 AND c.status <> 'superseded'
RETURN c.id AS claim, author.name AS author, c.rejections AS rejections, c.text AS text
ORDER BY rejections DESC, claim
