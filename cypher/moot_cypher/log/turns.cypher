MATCH (turn:Turn {debate: $debate})
RETURN turn.format AS format, turn.body AS body, turn.hash AS hash
ORDER BY turn.seq
