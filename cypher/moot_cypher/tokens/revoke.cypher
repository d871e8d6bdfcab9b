MATCH (t:Token {name: $name}) DELETE t RETURN count(*) AS done
