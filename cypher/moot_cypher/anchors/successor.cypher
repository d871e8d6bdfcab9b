// The same sentence in the version of its document that is now current.
MATCH (old:MootDocument {id: $document})
MATCH (d:MootDocument {path: old.path})
WHERE d.collection = old.collection AND d.current
MATCH (d)-[:HAS_SENTENCE]->(s:MootSentence {text: $text})
RETURN s {.id, .text, .start, .end, .speaker, .context, .second_hand, .page, .locator,
  document: d.path, version: d.version, title: d.title, publisher: d.publisher, date: d.date,
  url: d.url, tier: d.tier, origin: d.origin, ocr: coalesce(s.ocr, false)} AS quote
ORDER BY d.file = old.file DESC, abs(s.start - $start) LIMIT 1
