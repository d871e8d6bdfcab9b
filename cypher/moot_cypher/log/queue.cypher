// Oldest first, with the holder of each lease that is in force.
MATCH (log:Log) WHERE log.queued IS NOT NULL
WITH log ORDER BY log.queued
RETURN collect([
  log.id, log.queued, CASE WHEN log.until > timestamp() THEN log.holder END
]) AS queue
