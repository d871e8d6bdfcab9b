// The debates that were argued over a collection, or cite it through a prior.
CALL () {
  MATCH (d:MootDebate {collection: $collection})
  RETURN d, 'was argued over it' AS how
  UNION
  MATCH (:MootDocument {collection: $collection})<-[:FROM]-(:MootEvidence)
    <-[:SUPPORTED_BY]-(c:MootClaim)
  MATCH (d:MootDebate {id: c.debate}) WHERE d.collection <> $collection
  RETURN d, 'took a prior from it' AS how
}
RETURN d.id AS id, d.question AS question, how ORDER BY id
