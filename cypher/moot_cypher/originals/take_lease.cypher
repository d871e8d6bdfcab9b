// Takes or renews a collection's lease, and returns whoever holds it afterwards.
// A lease may be deleted while it is read, so a node that always stays is locked first.
MATCH (turnstile:MootMigration {name: '008_originals'})
SET turnstile.locked = true
REMOVE turnstile.locked
WITH turnstile
MERGE (lease:MootUploadLease {name: $collection})
  ON CREATE SET lease:UploadLease, lease.holder = $holder
WITH lease, lease.holder IN [$holder, $dead] OR lease.until < timestamp() AS free
SET lease.holder = CASE WHEN free THEN $holder ELSE lease.holder END,
  lease.until = CASE WHEN free THEN timestamp() + $milliseconds ELSE lease.until END
RETURN lease.holder AS holder
