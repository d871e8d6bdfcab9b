// Of two with one id, the later stands.
UNWIND $rows AS row
MERGE (n:MootFeedback {id: row.record.id})
WITH n, row WHERE n.made IS NULL OR n.made < row.record.made
SET n:Feedback, n = row.record
