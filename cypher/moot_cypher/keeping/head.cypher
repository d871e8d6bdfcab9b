// The head is read first, so the turns of a running debate can only be ahead of it.
MATCH (log:MootLog {id: $debate})
WITH log {.question, .key, .seq, .status} AS head
RETURN head, COLLECT {
  MATCH (turn:MootTurn {debate: $debate})
  RETURN turn {.*, body: null} ORDER BY turn.seq
} AS turns
