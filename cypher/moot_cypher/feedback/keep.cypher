UNWIND $rows AS row
MERGE (n:Feedback {id: row.id})
SET n = row
