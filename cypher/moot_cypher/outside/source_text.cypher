// The text of a sentence's document, and where its first citable sentence starts.
MATCH (:MootSentence {id: $sentence})<-[:HAS_SENTENCE]-(d:MootDocument)
MATCH (d)-[:HAS_SENTENCE]->(s:MootSentence)
WITH d, min(s.start) AS prose
RETURN d.text AS document, prose
