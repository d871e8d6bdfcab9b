CREATE INDEX log_key IF NOT EXISTS FOR (n:Log) ON (n.key);
