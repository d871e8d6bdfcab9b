// Newest first, after the debate that ended the last page. A null filter lets all through.
MATCH (log:MootLog) WHERE log.opened <= $opened AND (log.opened < $opened OR log.id < $id)
  AND all(word IN $words WHERE toLower(log.question) CONTAINS word)
OPTIONAL MATCH (d:MootDebate {id: log.id})
WITH log, d
WHERE ($verdict IS NULL OR d.verdict = $verdict) AND ($protocol IS NULL OR d.protocol = $protocol)
  AND ($collection IS NULL OR d.collection = $collection)
  // Whether an unfinished one is queued, running or stopped takes a look at its holder.
  AND ($status IS NULL OR log.status IN [$status, 'running'] OR log.queued IS NOT NULL)
RETURN log.id AS id, log.question AS question, log.status AS status, log.seq + 1 AS turns,
  log.opened AS opened, log.queued AS queued,
  CASE WHEN log.until > timestamp() THEN log.holder END AS holder,
  d.protocol AS protocol, d.collection AS collection, d.verdict AS verdict, d.parent AS parent
ORDER BY log.opened DESC, log.id DESC LIMIT $limit
