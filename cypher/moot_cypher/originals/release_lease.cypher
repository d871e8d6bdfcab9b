// Under the same lock as `take_lease`.
MATCH (turnstile:MootMigration {name: '008_originals'})
SET turnstile.locked = true
REMOVE turnstile.locked
WITH turnstile
MATCH (lease:MootUploadLease {name: $collection}) WHERE lease.holder = $holder
DETACH DELETE lease
