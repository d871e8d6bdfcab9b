CREATE INDEX moot_log_queued IF NOT EXISTS FOR (n:MootLog) ON (n.queued);
CREATE INDEX moot_log_opened IF NOT EXISTS FOR (n:MootLog) ON (n.opened);
CREATE CONSTRAINT moot_token_name IF NOT EXISTS FOR (n:MootToken) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT moot_token_hash IF NOT EXISTS FOR (n:MootToken) REQUIRE n.hash IS UNIQUE;
