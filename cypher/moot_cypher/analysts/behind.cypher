MATCH (log:MootLog)
WHERE NOT EXISTS { MATCH (d:MootDebate {id: log.id}) WHERE d.watermark >= log.seq }
RETURN log.id AS id
