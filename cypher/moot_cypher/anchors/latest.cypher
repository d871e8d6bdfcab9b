// The anchor on each sentence, unless the newest word on that sentence overturned it.
UNWIND $sentences AS id
CALL (id) {
  MATCH (c:MootClaim) USING INDEX c:MootClaim(quote, ruled)
  WHERE c.quote = id AND c.ruled IS NOT NULL
    AND (c.in_full OR c.reusable OR c.overturned OR NOT $in_full)
  // The index's own order, so that one entry is read however often the sentence was cited.
  RETURN c ORDER BY c.quote DESC, c.ruled DESC LIMIT 1
}
// Had it stood in a newer version of its debate, that version's claim would be the newest word.
WITH id, c WHERE NOT c.overturned AND NOT EXISTS {
  MATCH (:MootDebate {id: c.debate})<-[:REFRESHES]-(later:MootDebate) WHERE later.closed IS NOT NULL
}
RETURN id AS sentence, c.debate AS debate, c.id AS claim
