// Runs only where `upgrade/needed` finds an earlier moot's data. It tells that moot's nodes from
// another application's by what they hold, or by the node that they belong to. Safe to repeat.
MATCH (n:Turn)
WHERE all(key IN ['debate', 'seq', 'hash', 'body', 'move', 'actor'] WHERE n[key] IS NOT NULL)
CALL (n) { SET n:MootTurn } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Log)
WHERE EXISTS { (:MootTurn {debate: n.id}) }
  OR (toStringOrNull(n.id) =~ '[0-9a-f]+'
    AND all(key IN ['question', 'seq', 'opened', 'status'] WHERE n[key] IS NOT NULL))
CALL (n) { SET n:MootLog } IN TRANSACTIONS OF 1000 ROWS;
MATCH (:MootLog)-[:INBOX]->(n:Request)
WHERE all(key IN ['id', 'action', 'made'] WHERE n[key] IS NOT NULL)
CALL (n) { SET n:MootRequest } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Debate)
WHERE n.merged IS NOT NULL AND EXISTS { (:MootLog {id: n.id}) }
CALL (n) { SET n:MootDebate } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Role)
WHERE EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) } AND n.id CONTAINS '-'
CALL (n) { SET n:MootRole } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Claim)
WHERE EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) } AND n.id CONTAINS '-'
CALL (n) { SET n:MootClaim } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Precondition)
WHERE EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) } AND n.id CONTAINS '-'
CALL (n) { SET n:MootPrecondition } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Challenge)
WHERE EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) } AND n.id CONTAINS '-'
CALL (n) { SET n:MootChallenge } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Conclusion)
WHERE EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) } AND n.id CONTAINS '-'
CALL (n) { SET n:MootConclusion } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Document)
WHERE toStringOrNull(n.id) =~ '[0-9a-f]{20}'
  AND all(key IN ['path', 'version'] WHERE n[key] IS NOT NULL)
  AND (n.stored IS NOT NULL OR n:Snapshot)
CALL (n) { SET n:MootDocument } IN TRANSACTIONS OF 1000 ROWS;
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(n:Sentence)
WHERE n.id = d.id + ':' + toStringOrNull(n.start)
CALL (n) { SET n:MootSentence } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Evidence)
WHERE toStringOrNull(n.id) =~ '[0-9a-f]{20}:[0-9]+' AND n.fingerprint IS NOT NULL
CALL (n) { SET n:MootEvidence } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Collection)
WHERE n.backend IS NOT NULL AND (EXISTS { (:MootDocument {collection: n.name}) }
  OR (n.updated IS NOT NULL OR n.revision IS NOT NULL) AND all(key IN keys(n) WHERE key IN
    ['name', 'model', 'backend', 'updated', 'revision', 'compared', 'target', 'cursor']))
CALL (n) { SET n:MootCollection } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Retraction)
WHERE all(key IN ['collection', 'path', 'time'] WHERE n[key] IS NOT NULL)
  AND all(key IN keys(n) WHERE key IN ['collection', 'path', 'time', 'reason'])
CALL (n) { SET n:MootRetraction } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Token)
WHERE toStringOrNull(n.hash) =~ '[0-9a-f]{64}' AND n.role IN ['reader', 'analyst', 'admin']
  AND size(keys(n)) = 4 AND n.name IS NOT NULL AND n.made IS NOT NULL
CALL (n) { SET n:MootToken } IN TRANSACTIONS OF 1000 ROWS;
MATCH (n:Feedback)
WHERE n.kind IN ['objection', 'label', 'answer', 'head']
  AND all(key IN ['id', 'made', 'body'] WHERE n[key] IS NOT NULL)
  AND all(key IN keys(n) WHERE key IN ['id', 'kind', 'debate', 'made', 'body'])
CALL (n) { SET n:MootFeedback } IN TRANSACTIONS OF 1000 ROWS;
// Last, since these say that there is something left to do. They are then recorded anew.
MATCH (n:Migration&!MootMigration)
WHERE size(keys(n)) = 2 AND n.applied IS NOT NULL AND n.name IN
  ['001_schema', '002_search', '003_request_keys', '004_history', '005_serving', '006_feedback']
DETACH DELETE n;
