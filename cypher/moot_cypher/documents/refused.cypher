// Files that were read page by page, perhaps with OCR, and gave nothing: a JSON object of them.
MATCH (c:MootCollection {name: $collection}) WHERE c.refused IS NOT NULL
RETURN c.refused AS refused
