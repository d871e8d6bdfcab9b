CREATE INDEX moot_claim_ruling IF NOT EXISTS FOR (n:MootClaim) ON (n.quote, n.ruled);
CREATE INDEX moot_claim_prior IF NOT EXISTS FOR (n:MootClaim) ON (n.prior);
CREATE INDEX moot_claim_debate IF NOT EXISTS FOR (n:MootClaim) ON (n.debate);
CREATE INDEX moot_debate_parent IF NOT EXISTS FOR (n:MootDebate) ON (n.parent);
CREATE INDEX moot_document_path IF NOT EXISTS FOR (n:MootDocument) ON (n.path);
CREATE CONSTRAINT moot_retraction_place IF NOT EXISTS
FOR (n:MootRetraction) REQUIRE (n.collection, n.path) IS UNIQUE;
