MATCH (log:MootLog {id: $debate}) RETURN log.queued AS mark
