// Documents that were uploaded into a home's folder, whichever home that was.
MATCH (d:MootDocument {collection: $collection}) WHERE d.file CONTAINS $folder
SET d.file = $place + '/' + split(d.file, $folder)[-1]
