MATCH (turn:MootTurn) WHERE turn.debate = $debate AND turn.seq > $seq
WITH turn ORDER BY turn.seq
RETURN collect([turn.body, turn.hash]) AS turns
