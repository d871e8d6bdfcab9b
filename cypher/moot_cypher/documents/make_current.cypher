// Earlier versions stay, for the briefs that quote them.
MATCH (d:Document {id: $document})
SET d.whole = true, d.current = true
WITH d
MATCH (old:Document {id: $replaces})
SET old.current = false
