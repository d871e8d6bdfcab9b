CREATE CONSTRAINT moot_original_id IF NOT EXISTS FOR (n:MootOriginal) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_chunk_id IF NOT EXISTS FOR (n:MootOriginalChunk) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT moot_lease_name IF NOT EXISTS FOR (n:MootUploadLease) REQUIRE n.name IS UNIQUE;
CREATE INDEX moot_original_collection IF NOT EXISTS FOR (n:MootOriginal) ON (n.collection);
CREATE INDEX moot_chunk_collection IF NOT EXISTS FOR (n:MootOriginalChunk) ON (n.collection);
CREATE INDEX moot_document_debate IF NOT EXISTS FOR (n:MootDocument) ON (n.debate);
