// Writes one debate's graph. Safe to repeat; an older state never overwrites a newer one.
// Its lists come in one map, since a server would plan it again for each mix of their sizes.
MATCH (:Log {id: $rows.debate.id})
MERGE (d:Debate {id: $rows.debate.id})
// A write first, to lock the node before its watermark is read.
SET d.merged = timestamp()
WITH d WHERE coalesce(d.watermark, -1) <= $rows.debate.watermark
SET d += $rows.debate
WITH d
// Links between debates are made from both ends, so the order of merging does not matter.
CALL (d) {
  MATCH (earlier:Debate {id: d.parent})
  MERGE (d)-[:REFRESHES]->(earlier)
}
CALL (d) {
  MATCH (later:Debate {parent: d.id})
  MERGE (later)-[:REFRESHES]->(d)
}
CALL (d) {
  UNWIND $rows.roles AS row
  MERGE (role:Role {id: row.id})
  SET role:$(row.label), role.name = row.name
  MERGE (role)-[:TAKES_PART_IN]->(d)
}
CALL () {
  UNWIND $rows.evidence AS row
  MERGE (e:Evidence {id: row.node.id})
  SET e += row.node
  WITH e, row
  MATCH (document:Document {id: row.document})
  MERGE (e)-[:FROM]->(document)
}
CALL (d) {
  UNWIND $rows.claims AS row
  MATCH (author:Role {id: row.author})
  MERGE (c:Claim {id: row.node.id})
  SET c += row.node
  MERGE (d)-[:HAS_CLAIM]->(c)
  MERGE (author)-[:ASSERTED]->(c)
  WITH c, row
  UNWIND row.evidence AS cited
  MATCH (e:Evidence {id: cited.id})
  MERGE (c)-[r:SUPPORTED_BY]->(e)
  SET r.kind = cited.kind, r.grade = cited.grade, r.rejected = cited.rejected
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:Claim {id: row.node.id}), (earlier:Claim {id: row.revises})
  MERGE (c)-[:REVISES]->(earlier)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:Claim {id: row.node.id}), (e:Evidence {id: row.limitation})
  MERGE (c)-[:LIMITED_BY]->(e)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:Claim {id: row.node.id}), (origin:Claim {id: row.node.prior})
  MERGE (c)-[:CARRIED_FROM]->(origin)
}
CALL () {
  UNWIND $rows.claims AS row
  MATCH (c:Claim {id: row.node.id}), (later:Claim {prior: row.node.id})
  MERGE (later)-[:CARRIED_FROM]->(c)
}
CALL () {
  UNWIND $rows.depends AS pair
  MATCH (c:Claim {id: pair[0]}), (premise:Claim {id: pair[1]})
  MERGE (c)-[:DEPENDS_ON]->(premise)
}
CALL () {
  UNWIND $rows.preconditions AS row
  MATCH (c:Claim {id: row.claim})
  MERGE (p:Precondition {id: row.node.id})
  SET p += row.node
  MERGE (c)-[:ASSUMES]->(p)
  WITH p, row
  MATCH (e:Evidence {id: row.evidence})
  MERGE (p)-[:SUPPORTED_BY]->(e)
}
CALL () {
  UNWIND $rows.challenges AS row
  MATCH (c:Claim {id: row.target}), (role:Role {id: row.role})
  MERGE (x:Challenge {id: row.node.id})
  SET x += row.node
  MERGE (role)-[:RAISED]->(x)
  MERGE (x)-[:TARGETS]->(c)
  MERGE (role)-[r:CHALLENGED {challenge: x.id}]->(c)
  SET r.timestamp = row.timestamp, r.check = x.check, r.status = x.status
  WITH x, row
  MATCH (e:Evidence {id: row.evidence})
  MERGE (x)-[:SUPPORTED_BY]->(e)
}
CALL (d) {
  UNWIND $rows.conclusions AS row
  MERGE (k:Conclusion {id: row.node.id})
  SET k += row.node
  MERGE (d)-[:CONCLUDED]->(k)
  WITH k, row
  MATCH (c:Claim) WHERE c.id IN row.anchors
  MERGE (k)-[:DEPENDS_ON]->(c)
}
