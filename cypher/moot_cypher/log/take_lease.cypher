// Takes or renews the lease, and returns whoever holds it afterwards.
MATCH (log:MootLog {id: $debate})
// A write first, to lock the node before the lease is read.
SET log.touched = timestamp()
WITH log, log.holder IS NULL OR log.holder IN [$holder, $dead] OR log.until < timestamp() AS free
SET log.holder = CASE WHEN free THEN $holder ELSE log.holder END,
  log.until = CASE WHEN free THEN timestamp() + $milliseconds ELSE log.until END
RETURN log.holder AS holder
