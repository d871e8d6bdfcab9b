// Safe to repeat. `mine` is false where another writer already holds that place in the log.
UNWIND $rows AS row
MERGE (log:MootLog {id: row.turn.debate})
  ON CREATE SET log:Log, log += row.log, log.seq = -1
MERGE (turn:MootTurn {debate: row.turn.debate, seq: row.turn.seq})
  ON CREATE SET turn:Turn, turn += row.turn, log.seq = row.turn.seq, log.status = row.status,
    log.unmerged = true
RETURN collect([
  turn.hash = row.turn.hash, EXISTS { (log)-[:INBOX]->(:MootRequest) }, row.turn.hash
]) AS stored
