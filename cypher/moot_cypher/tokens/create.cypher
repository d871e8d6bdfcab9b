MERGE (t:Token {name: $name})
  ON CREATE SET t.hash = $hash, t.role = $role, t.made = $made
RETURN t.hash = $hash AS mine
