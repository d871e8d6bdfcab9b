SHOW INDEXES YIELD name, state, labelsOrTypes
WHERE state <> 'ONLINE' AND labelsOrTypes[0] STARTS WITH 'Moot'
RETURN name
