// One row, since the driver spends far longer on a row than on a value.
MATCH (turn:MootTurn {debate: $debate})
WITH turn ORDER BY turn.seq
RETURN collect([turn.body, turn.hash]) AS turns
