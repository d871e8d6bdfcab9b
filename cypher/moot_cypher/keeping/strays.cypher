// Nodes that no debate accounts for.
CALL () {
  MATCH (n:Debate|Role|Claim|Precondition|Challenge|Conclusion)
  WHERE NOT EXISTS { (:Log {id: split(toStringOrNull(n.id), '-')[0]}) }
  RETURN 'graph' AS part, labels(n)[0] AS label, coalesce(n.id, 'without an id') AS id
  UNION
  MATCH (n:Evidence) WHERE NOT EXISTS { ()-->(n) }
  RETURN 'graph' AS part, 'Evidence' AS label, coalesce(n.id, 'without an id') AS id
  UNION
  MATCH (n:Turn {seq: 0}) WHERE NOT EXISTS { (:Log {id: n.debate}) }
  RETURN 'log' AS part, 'Turn' AS label, n.debate AS id
}
RETURN part, label, id LIMIT $limit
