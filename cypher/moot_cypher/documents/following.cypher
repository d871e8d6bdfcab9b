// The sentences that come next after one in its document.
MATCH (first:MootSentence {id: $sentence})<-[:HAS_SENTENCE]-(d:MootDocument)
  -[:HAS_SENTENCE]->(s:MootSentence)
WHERE s.start > first.start
WITH d, s ORDER BY s.start LIMIT $k
WITH d, s, CASE WHEN $second THEN s.second_embedding ELSE s.embedding END AS own
RETURN s {.id, .text, .start, .end, .speaker, .context, .second_hand, .page, .locator,
  document: d.path, version: d.version, title: d.title, publisher: d.publisher, date: d.date,
  url: d.url, tier: d.tier, origin: d.origin, ocr: coalesce(s.ocr, false)} AS quote,
  own AS embedding, 2 * vector.similarity.cosine(own, $vector) - 1 AS score
