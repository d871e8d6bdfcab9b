// Those of a brief's documents whose quoted version the collection no longer holds.
UNWIND $cited AS cited
WITH cited WHERE NOT EXISTS {
  MATCH (d:Document {version: cited.version})
  WHERE d.path = cited.document AND (d:Snapshot OR (d.current AND d.collection IN $collections))
}
RETURN cited.document AS document, cited.version AS version
