MATCH (log:MootLog) WHERE log.key STARTS WITH $start RETURN log.id AS id, log.key AS key LIMIT 1
