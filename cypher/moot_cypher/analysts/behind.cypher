MATCH (log:Log)
WHERE NOT EXISTS { MATCH (d:Debate {id: log.id}) WHERE d.watermark >= log.seq }
RETURN log.id AS id
