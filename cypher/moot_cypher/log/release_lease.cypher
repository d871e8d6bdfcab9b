MATCH (log:MootLog {id: $debate, holder: $holder})
REMOVE log.holder, log.until
