// The indexes and constraints that an earlier moot put on the plain labels.
// Another application may have had the same ones before it.
SHOW INDEXES YIELD id, name, labelsOrTypes, properties, owningConstraint
WHERE size(labelsOrTypes) = 1 AND [name, labelsOrTypes[0], properties] IN [
  ['migration_name', 'Migration', ['name']], ['log_id', 'Log', ['id']],
  ['turn_seq', 'Turn', ['debate', 'seq']], ['turn_key', 'Turn', ['debate', 'key']],
  ['collection_name', 'Collection', ['name']], ['document_id', 'Document', ['id']],
  ['sentence_id', 'Sentence', ['id']], ['debate_id', 'Debate', ['id']],
  ['role_id', 'Role', ['id']], ['claim_id', 'Claim', ['id']], ['evidence_id', 'Evidence', ['id']],
  ['precondition_id', 'Precondition', ['id']], ['challenge_id', 'Challenge', ['id']],
  ['conclusion_id', 'Conclusion', ['id']], ['turn_debate', 'Turn', ['debate']],
  ['document_collection', 'Document', ['collection']],
  ['document_version', 'Document', ['version']], ['claim_status', 'Claim', ['status']],
  ['evidence_index', 'Evidence', ['text']], ['sentence_vectors', 'Sentence', ['embedding']],
  ['sentence_words', 'Sentence', ['text', 'title']], ['log_key', 'Log', ['key']],
  ['claim_ruling', 'Claim', ['quote', 'ruled']], ['claim_prior', 'Claim', ['prior']],
  ['claim_debate', 'Claim', ['debate']], ['debate_parent', 'Debate', ['parent']],
  ['document_path', 'Document', ['path']],
  ['retraction_place', 'Retraction', ['collection', 'path']], ['log_queued', 'Log', ['queued']],
  ['log_opened', 'Log', ['opened']], ['token_name', 'Token', ['name']],
  ['token_hash', 'Token', ['hash']], ['feedback_id', 'Feedback', ['id']],
  ['feedback_kind', 'Feedback', ['kind']], ['feedback_debate', 'Feedback', ['debate']],
  ['debate_closed', 'Debate', ['closed']]
]
RETURN id, name, owningConstraint IS NOT NULL AS unique
