CREATE INDEX claim_ruling IF NOT EXISTS FOR (n:Claim) ON (n.quote, n.ruled);
CREATE INDEX claim_prior IF NOT EXISTS FOR (n:Claim) ON (n.prior);
CREATE INDEX claim_debate IF NOT EXISTS FOR (n:Claim) ON (n.debate);
CREATE INDEX debate_parent IF NOT EXISTS FOR (n:Debate) ON (n.parent);
CREATE INDEX document_path IF NOT EXISTS FOR (n:Document) ON (n.path);
CREATE CONSTRAINT retraction_place IF NOT EXISTS
FOR (n:Retraction) REQUIRE (n.collection, n.path) IS UNIQUE;
// So that each debate is merged again, with the properties that these indexes hold.
MATCH (d:Debate) REMOVE d.watermark;
CALL db.awaitIndexes(3600);
