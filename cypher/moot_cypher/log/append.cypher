// Safe to repeat. `mine` is false where another writer already holds that place in the log.
UNWIND $rows AS row
MERGE (log:Log {id: row.turn.debate})
  ON CREATE SET log.question = row.question, log.key = row.key,
    log.opened = timestamp(), log.seq = -1
MERGE (turn:Turn {debate: row.turn.debate, seq: row.turn.seq})
  ON CREATE SET turn += row.turn, log.seq = row.turn.seq, log.status = row.status
RETURN row.turn.hash AS hash, turn.hash = row.turn.hash AS mine
