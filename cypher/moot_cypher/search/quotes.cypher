// Every search finds ids, and this makes quotes of them. Neo4j's similarity is (1 + cosine) / 2.
UNWIND $ids AS id
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence {id: id})
WITH d, s, CASE WHEN $second THEN s.second_embedding ELSE s.embedding END AS own,
  CASE WHEN $second THEN d.second_title_embedding ELSE d.title_embedding END AS title
WITH s {.id, .text, .start, .end, .speaker, .context, .second_hand, .page, .locator,
  document: d.path, version: d.version, title: d.title, publisher: d.publisher, date: d.date,
  url: d.url, tier: d.tier, origin: d.origin, ocr: coalesce(s.ocr, false)} AS quote,
  CASE WHEN $embeddings THEN own END AS embedding,
  2 * vector.similarity.cosine(own, $vector) - 1 AS cosine,
  2 * vector.similarity.cosine(title, $vector) - 1 AS title,
  2 * vector.similarity.cosine(title, own) - 1 AS echo
// As one record, since the driver spends more on each record than on what is in it.
RETURN collect({quote: quote, embedding: embedding, cosine: cosine, title: title, echo: echo}) AS rows
