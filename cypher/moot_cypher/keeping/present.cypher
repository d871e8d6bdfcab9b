UNWIND $ids AS id
WITH id WHERE EXISTS { (:MootDocument {id: id}) } OR EXISTS { (:MootDebate {id: id}) }
  OR EXISTS { (:MootClaim {id: id}) }
RETURN collect(id) AS ids
