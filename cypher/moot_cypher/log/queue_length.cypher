MATCH (log:Log) WHERE log.queued IS NOT NULL RETURN count(*) AS length
