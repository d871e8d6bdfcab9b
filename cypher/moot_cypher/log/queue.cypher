// All whose lease is in force, since the holder may have died, and the `$most` oldest of the rest.
RETURN COLLECT {
  MATCH (log:MootLog) WHERE log.queued IS NOT NULL AND log.until > timestamp()
  RETURN [log.id, log.queued, log.holder]
} + COLLECT {
  MATCH (log:MootLog) WHERE log.queued IS NOT NULL AND coalesce(log.until, 0) <= timestamp()
  RETURN [log.id, log.queued, null] ORDER BY log.queued LIMIT $most
} AS queue
