CREATE CONSTRAINT moot_migration_name IF NOT EXISTS FOR (n:MootMigration) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT moot_log_id IF NOT EXISTS FOR (n:MootLog) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_turn_seq IF NOT EXISTS FOR (n:MootTurn) REQUIRE (n.debate, n.seq) IS UNIQUE;
CREATE CONSTRAINT moot_turn_key IF NOT EXISTS FOR (n:MootTurn) REQUIRE (n.debate, n.key) IS UNIQUE;
CREATE CONSTRAINT moot_collection_name IF NOT EXISTS
FOR (n:MootCollection) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT moot_document_id IF NOT EXISTS FOR (n:MootDocument) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_sentence_id IF NOT EXISTS FOR (n:MootSentence) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_debate_id IF NOT EXISTS FOR (n:MootDebate) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_role_id IF NOT EXISTS FOR (n:MootRole) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_claim_id IF NOT EXISTS FOR (n:MootClaim) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_evidence_id IF NOT EXISTS FOR (n:MootEvidence) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_precondition_id IF NOT EXISTS
FOR (n:MootPrecondition) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_challenge_id IF NOT EXISTS FOR (n:MootChallenge) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_conclusion_id IF NOT EXISTS FOR (n:MootConclusion) REQUIRE n.id IS UNIQUE;
CREATE INDEX moot_turn_debate IF NOT EXISTS FOR (n:MootTurn) ON (n.debate);
CREATE INDEX moot_document_collection IF NOT EXISTS FOR (n:MootDocument) ON (n.collection);
CREATE INDEX moot_document_version IF NOT EXISTS FOR (n:MootDocument) ON (n.version);
CREATE INDEX moot_claim_status IF NOT EXISTS FOR (n:MootClaim) ON (n.status);
// Analysts know it by this name.
CREATE FULLTEXT INDEX evidence_index IF NOT EXISTS FOR (n:MootEvidence) ON EACH [n.text];
