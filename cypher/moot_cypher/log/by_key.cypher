// The newest debate that was opened for this request.
MATCH (log:MootLog {key: $key}) RETURN log.id AS id ORDER BY log.opened DESC LIMIT 1
