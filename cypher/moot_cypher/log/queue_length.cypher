MATCH (log:MootLog) WHERE log.queued IS NOT NULL RETURN count(*) AS length
