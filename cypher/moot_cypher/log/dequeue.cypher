// With a `$mark`, only that place in the queue: the debate may have been queued again since.
MATCH (log:MootLog {id: $debate}) WHERE $mark IS NULL OR log.queued = $mark REMOVE log.queued
