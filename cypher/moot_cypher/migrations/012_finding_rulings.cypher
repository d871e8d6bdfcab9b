CREATE INDEX moot_finding_ruling IF NOT EXISTS FOR (n:MootFinding) ON (n.quote, n.ruled);
