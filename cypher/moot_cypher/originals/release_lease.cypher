MATCH (lease:MootUploadLease {name: $collection}) WHERE lease.holder = $holder
DETACH DELETE lease
