// The text of a sentence's document, and where its first citable sentence starts.
MATCH (:Sentence {id: $sentence})<-[:HAS_SENTENCE]-(d:Document)
MATCH (d)-[:HAS_SENTENCE]->(s:Sentence)
WITH d, min(s.start) AS prose
RETURN d.text AS document, prose
