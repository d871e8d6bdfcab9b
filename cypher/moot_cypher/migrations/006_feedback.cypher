CREATE CONSTRAINT moot_feedback_id IF NOT EXISTS FOR (n:MootFeedback) REQUIRE n.id IS UNIQUE;
CREATE INDEX moot_feedback_kind IF NOT EXISTS FOR (n:MootFeedback) ON (n.kind);
CREATE INDEX moot_feedback_debate IF NOT EXISTS FOR (n:MootFeedback) ON (n.debate);
CREATE INDEX moot_debate_closed IF NOT EXISTS FOR (n:MootDebate) ON (n.closed);
