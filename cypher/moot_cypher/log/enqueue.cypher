// It stays in the queue while it runs, so that a restart finds it.
MATCH (log:MootLog {id: $debate}) SET log.queued = $mark
