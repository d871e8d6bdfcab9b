// The text on either side of each quote. Like moot, `substring` counts code points.
UNWIND $quotes AS quote
MATCH (d:MootDocument {id: quote.document}) WHERE size(d.text) >= quote.end
WITH quote, d, CASE WHEN quote.start > $margin THEN quote.start - $margin ELSE 0 END AS first
RETURN quote.id AS id, substring(d.text, first, quote.start - first) AS before,
  CASE WHEN quote.start < $head THEN left(d.text, quote.start) ELSE "" END AS head,
  substring(d.text, quote.start, quote.end - quote.start) AS quote,
  substring(d.text, quote.end, $margin) AS after, coalesce(d.current, true) AS current
