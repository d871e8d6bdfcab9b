// A rule that ids are unique does no harm. Another, such as one Role for each name, would.
SHOW CONSTRAINTS YIELD entityType, type, labelsOrTypes, properties
WHERE entityType = 'NODE' AND NOT labelsOrTypes[0] STARTS WITH 'Moot'
  AND NOT (type CONTAINS 'UNIQUENESS' AND properties = ['id'])
RETURN DISTINCT labelsOrTypes[0] AS label
