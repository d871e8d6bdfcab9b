MATCH (t:MootToken) RETURN t.name AS name, t.role AS role, t.made AS made ORDER BY name
