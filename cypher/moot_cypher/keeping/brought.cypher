// The documents that came with a debate and that no other holds: tools' results, snapshots and
// objections' attachments. And what is left of the deleted documents that it quotes.
CALL () {
  MATCH (d:MootDocument) WHERE d.id IN $mentioned
    AND (d.text IS NULL OR d:Snapshot OR d.file = d.id OR d.collection = $attachments)
  RETURN d
  UNION
  MATCH (d:MootDocument {debate: $debate}) RETURN d
}
WITH collect(d) AS documents
WITH documents, [d IN documents WHERE d.text IS NOT NULL | d.id] AS ids
WITH documents, CASE WHEN size(ids) = 0 THEN [] ELSE COLLECT {
  MATCH (turn:MootTurn) WHERE turn.debate <> $debate AND (
    turn.type IN ['result', 'trace', 'objection']
    OR (turn.seq = 0 AND EXISTS {
      MATCH (log:MootLog {id: turn.debate}) WHERE log.key STARTS WITH 'refresh/'
    }))
  UNWIND [id IN ids WHERE turn.body CONTAINS id] AS id
  RETURN DISTINCT id
} END AS held
UNWIND documents AS d
WITH d WHERE NOT d.id IN held
RETURN d.id AS id, d.collection AS collection, d.file AS file
