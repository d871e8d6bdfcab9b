// A brief's documents whose quoted version the collection no longer holds, or has retracted.
UNWIND $cited AS cited
WITH cited WHERE NOT EXISTS {
  MATCH (d:MootDocument {version: cited.version})
  WHERE d.path = cited.document AND (d:Snapshot OR (d.current AND d.collection IN $collections))
    AND NOT EXISTS { (:MootRetraction {collection: d.collection, path: d.path}) }
}
RETURN cited.document AS document, cited.version AS version
