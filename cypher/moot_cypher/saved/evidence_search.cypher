// The five cited sentences that best match $text, a Lucene query.
CALL db.index.fulltext.queryNodes('evidence_index', $text) YIELD node, score
WHERE node:MootEvidence
RETURN node.source AS source, node.text AS quote, score LIMIT 5
