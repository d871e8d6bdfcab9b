MERGE (t:MootToken {name: $name})
  ON CREATE SET t:Token, t.hash = $hash, t.role = $role, t.made = $made
RETURN t.hash = $hash AS mine
