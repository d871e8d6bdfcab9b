// Whether a moot that wrote only the plain labels has used this database.
MATCH (m:Migration&!MootMigration {name: '003_request_keys'}) RETURN m.name AS name
