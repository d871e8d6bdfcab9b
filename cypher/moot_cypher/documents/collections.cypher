MATCH (c:MootCollection) WHERE $name IS NULL OR c.name = $name
RETURN c.name AS name, c.model AS model, COLLECT {
  MATCH (d:MootDocument {collection: c.name, current: true})
  WITH d.language AS language, count(*) AS documents, sum(d.stored) AS sentences,
    max(d.stored) AS longest
  RETURN {language: language, documents: documents, sentences: sentences, longest: longest}
} AS languages
ORDER BY name
