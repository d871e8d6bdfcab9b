MATCH (log:Log {id: $debate, holder: $holder})
REMOVE log.holder, log.until
