MATCH (t:MootToken {hash: $hash}) RETURN t.name AS name, t.role AS role, t.made AS made
