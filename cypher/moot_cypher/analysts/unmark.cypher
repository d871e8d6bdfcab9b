MATCH (log:MootLog {id: $debate})
// A write first, to lock the node before its last turn's number is read.
SET log.unmerged = false
WITH log
SET log.unmerged = CASE
  WHEN EXISTS { MATCH (d:MootDebate {id: log.id}) WHERE d.watermark >= log.seq } THEN null ELSE true
END
