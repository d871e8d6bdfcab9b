// Those of these documents that a debate has read and may yet cite: it is unfinished, or an
// objection may reopen it.
MATCH (d:MootDebate) WHERE d.closed IS NULL OR d.collection = $collection
MATCH (turn:MootTurn {debate: d.id})
UNWIND [id IN $ids WHERE turn.body CONTAINS id] AS id
RETURN collect(DISTINCT id) AS ids
