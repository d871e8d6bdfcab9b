// Takes or renews a collection's lease, and returns whoever holds it afterwards.
CALL () {
  MATCH (lapsed:MootUploadLease {name: $collection})
  WHERE lapsed.holder <> $holder AND (lapsed.holder = $dead OR lapsed.until < timestamp())
  DETACH DELETE lapsed
}
MERGE (lease:MootUploadLease {name: $collection})
  ON CREATE SET lease:UploadLease, lease.holder = $holder
FOREACH (_ IN CASE WHEN lease.holder = $holder THEN [1] ELSE [] END |
  SET lease.until = timestamp() + $milliseconds)
RETURN lease.holder AS holder
