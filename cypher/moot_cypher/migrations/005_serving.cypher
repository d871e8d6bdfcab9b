CREATE INDEX log_queued IF NOT EXISTS FOR (n:Log) ON (n.queued);
CREATE INDEX log_opened IF NOT EXISTS FOR (n:Log) ON (n.opened);
CREATE CONSTRAINT token_name IF NOT EXISTS FOR (n:Token) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT token_hash IF NOT EXISTS FOR (n:Token) REQUIRE n.hash IS UNIQUE;
CALL db.awaitIndexes(3600);
