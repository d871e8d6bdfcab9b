// What has changed under each closed brief that has no newer version, or under the one named.
MATCH (d:MootDebate) WHERE d.id STARTS WITH $debate AND ($debate <> '' OR (d.closed IS NOT NULL
  AND NOT EXISTS { (:MootDebate {status: 'complete'})-[:REFRESHES]->(d) }))
MATCH (d)-[:HAS_CLAIM]->(c:MootClaim)
CALL (c) {
  MATCH (c {status: 'anchor'})-[:SUPPORTED_BY]->(e:MootEvidence)
  WHERE NOT EXISTS { (c)-[:RESTS_ON]->(:MootFinding) }
  RETURN e, true AS own
  UNION
  MATCH (c)-[:RESTS_ON]->(f:MootFinding {status: 'stands'})-[:SUPPORTED_BY]->(e:MootEvidence)
  WHERE f.claim = c.id
  RETURN e, true AS own
  UNION
  MATCH (c)<-[:TARGETS]-(x:MootChallenge)-[:SUPPORTED_BY]->(e:MootEvidence)
  WHERE x.status = 'upheld' OR (x.caveat AND c.status = 'anchor')
  RETURN e, false AS own
}
// Once for each sentence, however many briefs rest on it.
WITH e, collect({debate: d, claim: c, own: own}) AS uses
MATCH (e)-[:FROM]->(document:MootDocument)
OPTIONAL MATCH (r:MootRetraction {collection: document.collection})
WHERE r.path IN [document.path, document.original]
WITH e, uses, document, head(collect(r)) AS retraction, head(COLLECT {
  CALL (e) {
    MATCH (later:MootClaim) WHERE later.quote = e.id AND later.ruled IS NOT NULL RETURN later
    UNION
    MATCH (later:MootFinding) WHERE later.quote = e.id AND later.ruled IS NOT NULL RETURN later
  }
  WITH later WHERE later.overturned
  RETURN later ORDER BY later.ruled DESC
}) AS later
WITH e, uses, retraction, later, CASE
  WHEN retraction IS NOT NULL THEN 'retracted'
  WHEN coalesce(document.current, true) THEN null
  // It was read again, and its text and metadata are the same.
  WHEN EXISTS {
    MATCH (now:MootDocument {version: document.version})
    WHERE now.collection = document.collection AND now.path = document.path AND now.current
  } THEN null
  WHEN EXISTS {
    MATCH (now:MootDocument {path: document.path})
    WHERE now.collection = document.collection AND now.current
  } THEN 'changed'
  ELSE 'removed'
END AS fate
UNWIND uses AS use
WITH e, retraction, later, fate, use.debate AS d, use.claim AS c, use.own AS own
WITH *, own AND later.ruled > d.closed AS overturned
WHERE fate IS NOT NULL OR overturned
WITH d, {
  claim: c.id, document: e.source, quote: e.text, cause: coalesce(fate, 'overturned'),
  reason: retraction.reason, by: CASE WHEN overturned THEN coalesce(later.claim, later.id) END
} AS cause ORDER BY c.round, e.id
RETURN d.id AS id, d.question AS question, d.verdict AS verdict, collect(DISTINCT cause) AS causes
ORDER BY id
