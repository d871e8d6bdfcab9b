MERGE (m:MootMigration {name: $name}) ON CREATE SET m:Migration, m.applied = timestamp()
