UNWIND $rows AS row
MERGE (n:MootFeedback {id: row.id})
SET n:Feedback, n = row
