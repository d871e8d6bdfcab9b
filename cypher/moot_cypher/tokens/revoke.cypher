MATCH (t:MootToken {name: $name}) DETACH DELETE t RETURN count(*) AS done
