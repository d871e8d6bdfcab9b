// Each document's text and outline, and all its sentences. What they share is sent once.
UNWIND $documents AS id
MATCH (d:MootDocument {id: id}) WHERE d.text IS NOT NULL
RETURN id, d.text AS text, d.outline AS outline,
  d {.version, .title, .publisher, .date, .url, .tier, .origin, document: d.path} AS about,
  COLLECT {
    MATCH (d)-[:HAS_SENTENCE]->(s:MootSentence)
    RETURN s {.id, .text, .start, .end, .speaker, .context, .second_hand, .page, .locator,
      ocr: coalesce(s.ocr, false)} ORDER BY s.start
  } AS sentences
