// Exact, not through a vector index: that has no pre-filter and may return fewer than k.
MATCH (d:Document)-[:HAS_SENTENCE]->(s:Sentence) WHERE d.id IN $documents
WITH d, s, 2 * vector.similarity.cosine(s.embedding, $vector) - 1 AS score
ORDER BY score DESC, d.path, s.start LIMIT $k
RETURN s {.id, .text, .start, .end, .speaker, .context, .second_hand, .page, .locator,
  document: d.path, version: d.version, title: d.title, publisher: d.publisher, date: d.date,
  url: d.url, tier: d.tier, origin: d.origin} AS quote,
  s.embedding AS embedding, score
