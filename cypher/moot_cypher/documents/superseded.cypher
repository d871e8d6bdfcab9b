// Those of a brief's documents whose quoted version the collection no longer holds.
UNWIND $cited AS cited
WITH cited WHERE NOT EXISTS {
  MATCH (d:Document {version: cited.version})
  WHERE d.collection = $collection AND d.path = cited.document AND d.current
}
RETURN cited.document AS document, cited.version AS version
