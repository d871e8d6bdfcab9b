// Writes one debate's graph. Safe to repeat; an older state never overwrites a newer one.
// Its lists come in one map, since a server would plan it again for each mix of their sizes.
MATCH (:MootLog {id: $rows.debate.id})
MERGE (d:MootDebate {id: $rows.debate.id})
// A write first, to lock the node before its watermark is read.
SET d:Debate, d.merged = timestamp()
WITH d WHERE coalesce(d.watermark, -1) <= $rows.debate.watermark
SET d += $rows.debate
WITH d
// Links between debates are made from both ends, so the order of merging does not matter.
CALL (d) {
  MATCH (earlier:MootDebate {id: d.parent})
  MERGE (d)-[:REFRESHES]->(earlier)
}
CALL (d) {
  MATCH (later:MootDebate {parent: d.id})
  MERGE (later)-[:REFRESHES]->(d)
}
CALL (d) {
  UNWIND $rows.roles AS row
  MERGE (role:MootRole {id: row.id})
  SET role:Role, role:$(row.label), role.name = row.name
  MERGE (role)-[:TAKES_PART_IN]->(d)
}
CALL () {
  UNWIND $rows.evidence AS row
  MERGE (e:MootEvidence {id: row.node.id})
  SET e:Evidence, e += row.node
  WITH e, row
  MATCH (document:MootDocument {id: row.document})
  MERGE (e)-[:FROM]->(document)
}
// A later frame replaces an earlier one.
CALL (d) {
  MATCH (d)-[:HAS_ISSUE|HAS_OPTION]->(n:MootIssue|MootOption)
  WHERE NOT n.id IN [row IN $rows.issues | row.id] + [row IN $rows.options | row.node.id]
  DETACH DELETE n
}
CALL (d) {
  UNWIND $rows.issues AS row
  MERGE (i:MootIssue {id: row.id})
  SET i:Issue, i += row
  MERGE (d)-[:HAS_ISSUE]->(i)
}
CALL (d) {
  UNWIND $rows.options AS row
  MERGE (o:MootOption {id: row.node.id})
  SET o:Option, o += row.node
  MERGE (d)-[:HAS_OPTION]->(o)
  WITH o, row
  UNWIND row.ratings AS rating
  MATCH (i:MootIssue {id: rating.issue})
  MERGE (o)-[r:RATED_ON]->(i)
  SET r.direction = rating.direction, r.certainty = rating.certainty
}
CALL (d) {
  UNWIND $rows.findings AS row
  MERGE (f:MootFinding {id: row.node.id})
  SET f:Finding, f += row.node
  MERGE (d)-[:HAS_FINDING]->(f)
  WITH f, row
  UNWIND row.evidence AS cited
  MATCH (e:MootEvidence {id: cited})
  MERGE (f)-[:SUPPORTED_BY]->(e)
}
// An amendment may have moved a finding to another issue or option.
CALL () {
  UNWIND $rows.findings AS row
  MATCH (:MootFinding {id: row.node.id})-[link:BEARS_ON|ABOUT]->(n:MootIssue|MootOption)
  WHERE NOT n.id IN [row.issue, coalesce(row.option, '')]
  DELETE link
}
CALL () {
  UNWIND $rows.findings AS row
  MATCH (f:MootFinding {id: row.node.id}), (i:MootIssue {id: row.issue})
  MERGE (f)-[:BEARS_ON]->(i)
}
CALL () {
  UNWIND $rows.findings AS row
  MATCH (f:MootFinding {id: row.node.id}), (o:MootOption {id: row.option})
  MERGE (f)-[:ABOUT]->(o)
}
CALL (d) {
  UNWIND $rows.claims AS row
  MATCH (author:MootRole {id: row.author})
  MERGE (c:MootClaim {id: row.node.id})
  SET c:Claim, c += row.node
  MERGE (d)-[:HAS_CLAIM]->(c)
  MERGE (author)-[:ASSERTED]->(c)
  WITH c, row
  UNWIND row.evidence AS cited
  MATCH (e:MootEvidence {id: cited.id})
  MERGE (c)-[r:SUPPORTED_BY]->(e)
  SET r.kind = cited.kind, r.grade = cited.grade, r.rejected = cited.rejected
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:MootClaim {id: row.node.id}), (earlier:MootClaim {id: row.revises})
  MERGE (c)-[:REVISES]->(earlier)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:MootClaim {id: row.node.id}), (e:MootEvidence {id: row.limitation})
  MERGE (c)-[:LIMITED_BY]->(e)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:MootClaim {id: row.node.id}), (origin:MootClaim {id: row.node.prior})
  MERGE (c)-[:CARRIED_FROM]->(origin)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:MootClaim {id: row.node.id}), (later:MootClaim {prior: row.node.id})
  MERGE (later)-[:CARRIED_FROM]->(c)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:MootClaim {id: row.node.id}), (i:MootIssue {id: row.issue})
  MERGE (c)-[:BEARS_ON]->(i)
}
CALL () {
  UNWIND $rows.claims AS row
  UNWIND row.findings AS finding
  MATCH (c:MootClaim {id: row.node.id}), (f:MootFinding {id: finding})
  MERGE (c)-[:RESTS_ON]->(f)
}
CALL (d) {
  UNWIND $rows.sentences AS row
  MERGE (s:MootMemoSentence {id: row.node.id})
  SET s:MemoSentence, s += row.node
  MERGE (d)-[:STATES]->(s)
  WITH s, row
  MATCH (i:MootIssue {id: row.issue})
  MERGE (s)-[:BEARS_ON]->(i)
}
CALL () {
  UNWIND $rows.sentences AS row
  UNWIND row.cites AS cited
  MATCH (s:MootMemoSentence {id: row.node.id}), (n:MootFinding|MootClaim {id: cited})
  MERGE (s)-[:CITES]->(n)
}
CALL () {
  UNWIND $rows.depends AS pair
  MATCH (c:MootClaim {id: pair[0]}), (premise:MootClaim {id: pair[1]})
  MERGE (c)-[:DEPENDS_ON]->(premise)
}
CALL () {
  UNWIND $rows.preconditions AS row
  MATCH (c:MootClaim {id: row.claim})
  MERGE (p:MootPrecondition {id: row.node.id})
  SET p:Precondition, p += row.node
  MERGE (c)-[:ASSUMES]->(p)
  WITH p, row
  MATCH (e:MootEvidence {id: row.evidence})
  MERGE (p)-[:SUPPORTED_BY]->(e)
}
CALL () {
  UNWIND $rows.challenges AS row
  MATCH (c:MootClaim {id: row.target}), (role:MootRole {id: row.role})
  MERGE (x:MootChallenge {id: row.node.id})
  SET x:Challenge, x += row.node
  MERGE (role)-[:RAISED]->(x)
  MERGE (x)-[:TARGETS]->(c)
  MERGE (role)-[r:CHALLENGED {challenge: x.id}]->(c)
  SET r.timestamp = row.timestamp, r.check = x.check, r.status = x.status
  WITH x, row
  MATCH (e:MootEvidence {id: row.evidence})
  MERGE (x)-[:SUPPORTED_BY]->(e)
}
CALL (d) {
  UNWIND $rows.conclusions AS row
  MERGE (k:MootConclusion {id: row.node.id})
  SET k:Conclusion, k += row.node
  MERGE (d)-[:CONCLUDED]->(k)
  WITH k, row
  MATCH (c:MootClaim) WHERE c.id IN row.anchors
  MERGE (k)-[:DEPENDS_ON]->(c)
}
