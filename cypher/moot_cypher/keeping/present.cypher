UNWIND $ids AS id
WITH id WHERE EXISTS { (:Document {id: id}) } OR EXISTS { (:Debate {id: id}) }
  OR EXISTS { (:Claim {id: id}) }
RETURN collect(id) AS ids
