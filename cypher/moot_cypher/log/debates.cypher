// Newest first. `holder` is null unless a lease is in force.
MATCH (log:MootLog) WHERE log.id STARTS WITH $prefix
RETURN log.id AS id, log.question AS question, log.status AS status, log.seq + 1 AS turns,
  log.opened AS opened, log.queued AS queued,
  CASE WHEN log.until > timestamp() THEN log.holder END AS holder
ORDER BY log.opened DESC
