"""Where in the whole database a word is left."""


async def found(cypher, word):
    """The labels of the nodes that hold `word` in any property, and the types of such links."""
    rows = await cypher(
        "MATCH (n) RETURN labels(n) AS names, n {.*, embedding: null} AS held UNION ALL "
        "MATCH ()-[r]->() RETURN [type(r)] AS names, properties(r) AS held"
    )
    holding = (row for row in rows if word.casefold() in str(row["held"]).casefold())
    return {name.removeprefix("Moot") for row in holding for name in row["names"]}
