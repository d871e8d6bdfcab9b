"""Primary records in Neo4j: the connection, the log, leases, tokens and feedback."""
