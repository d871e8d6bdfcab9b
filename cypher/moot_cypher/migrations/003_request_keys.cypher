CREATE INDEX moot_log_key IF NOT EXISTS FOR (n:MootLog) ON (n.key);
