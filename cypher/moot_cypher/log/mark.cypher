MATCH (log:Log {id: $debate}) RETURN log.queued AS mark
