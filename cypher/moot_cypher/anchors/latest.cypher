// The claim under which each sentence stands, unless the newest word on it overturned it.
// That word is on a finding, or on a claim that was made straight from a quote.
UNWIND $sentences AS id
CALL (id) {
  CALL (id) {
    MATCH (c:MootClaim) USING INDEX c:MootClaim(quote, ruled)
    WHERE c.quote = id AND c.ruled IS NOT NULL
      AND (c.in_full OR c.reusable OR c.overturned OR NOT $in_full)
    // The index's own order, so that one entry is read however often the sentence was cited.
    RETURN c ORDER BY c.quote DESC, c.ruled DESC LIMIT 1
    UNION
    MATCH (c:MootFinding) USING INDEX c:MootFinding(quote, ruled)
    WHERE c.quote = id AND c.ruled IS NOT NULL
      AND (c.in_full OR c.reusable OR c.overturned OR NOT $in_full)
    RETURN c ORDER BY c.quote DESC, c.ruled DESC LIMIT 1
  }
  RETURN c ORDER BY c.ruled DESC LIMIT 1
}
// Had it stood in a newer version of its debate, that version would have the newest word.
WITH id, c WHERE NOT c.overturned AND NOT EXISTS {
  MATCH (:MootDebate {id: c.debate})<-[:REFRESHES]-(later:MootDebate) WHERE later.closed IS NOT NULL
}
RETURN id AS sentence, c.debate AS debate, coalesce(c.claim, c.id) AS claim
