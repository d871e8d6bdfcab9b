CREATE CONSTRAINT feedback_id IF NOT EXISTS FOR (n:Feedback) REQUIRE n.id IS UNIQUE;
CREATE INDEX feedback_kind IF NOT EXISTS FOR (n:Feedback) ON (n.kind);
CREATE INDEX feedback_debate IF NOT EXISTS FOR (n:Feedback) ON (n.debate);
CREATE INDEX debate_closed IF NOT EXISTS FOR (n:Debate) ON (n.closed);
CALL db.awaitIndexes(3600);
