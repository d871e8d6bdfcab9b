// What a running debate merges meanwhile may go too, so its watermark goes with it.
MATCH (n:Role|Claim|Precondition|Challenge|Conclusion|Evidence)
WITH n LIMIT $limit
DETACH DELETE n
WITH count(*) AS done
CALL (done) {
  MATCH (d:Debate) WHERE done > 0
  REMOVE d.watermark
}
RETURN done
