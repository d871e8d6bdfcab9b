MATCH (c:Collection {name: $collection}) DELETE c
