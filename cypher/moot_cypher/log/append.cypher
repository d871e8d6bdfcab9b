// Safe to repeat. `mine` is false where another writer already holds that place in the log.
UNWIND $rows AS row
MERGE (log:Log {id: row.turn.debate})
  ON CREATE SET log += row.log, log.seq = -1
MERGE (turn:Turn {debate: row.turn.debate, seq: row.turn.seq})
  ON CREATE SET turn += row.turn, log.seq = row.turn.seq, log.status = row.status
RETURN collect([turn.hash = row.turn.hash, EXISTS { (log)-[:INBOX]->() }, row.turn.hash]) AS stored
