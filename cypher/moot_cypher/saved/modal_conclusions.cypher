// Conclusions that hedge with a modal verb. There should be none.
MATCH (c:MootConclusion) WHERE c.text CONTAINS 'should' OR c.text CONTAINS 'must'
RETURN c.text AS text
