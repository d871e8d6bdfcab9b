// `updated` is only a lock, which every command writes.
MATCH (n:MootCollection) RETURN n {.*, updated: null} AS record ORDER BY n.name
