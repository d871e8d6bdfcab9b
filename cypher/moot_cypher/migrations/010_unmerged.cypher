CREATE INDEX moot_log_unmerged IF NOT EXISTS FOR (n:MootLog) ON (n.unmerged);
MATCH (log:MootLog)
WHERE log.unmerged IS NULL
  AND NOT EXISTS { MATCH (d:MootDebate {id: log.id}) WHERE d.watermark >= log.seq }
SET log.unmerged = true;
