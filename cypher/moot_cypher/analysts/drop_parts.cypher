// What a running debate merges meanwhile may go too, so its watermark goes with it.
MATCH (n:MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion|MootEvidence)
WITH n LIMIT $limit
DETACH DELETE n
WITH count(*) AS done
CALL (done) {
  MATCH (d:MootDebate) WHERE done > 0
  REMOVE d.watermark
}
RETURN done
