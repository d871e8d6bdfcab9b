MATCH (m:MootMigration) RETURN m.name AS name
