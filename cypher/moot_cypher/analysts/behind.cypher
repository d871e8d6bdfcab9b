// Only a log with the mark can be ahead of its graph, and the mark has an index.
MATCH (log:MootLog) USING INDEX log:MootLog(unmerged)
WHERE log.unmerged = true
  AND NOT EXISTS { MATCH (d:MootDebate {id: log.id}) WHERE d.watermark >= log.seq }
RETURN log.id AS id
