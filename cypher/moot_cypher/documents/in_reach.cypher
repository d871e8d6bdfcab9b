// The current documents that pass a debate's filters. Dates are ISO text, so they sort as text.
WITH COLLECT { MATCH (r:MootRetraction {collection: $collection}) RETURN r.path } AS retracted
MATCH (d:MootDocument {collection: $collection, current: true})
// A tool's result, whose file is its id, is for the debate that asked for it alone.
WHERE ($results OR d.file <> d.id)
  AND NOT (d.path IN retracted OR coalesce(d.original, '') IN retracted)
  AND (size($scope) = 0 OR any(tag IN d.scope WHERE tag IN $scope))
  AND (size($sources) = 0 OR any(name IN $sources WHERE
    toLower(d.publisher) CONTAINS name OR toLower(d.path) = name))
  AND (d.date IS NULL OR d.date <= $latest)
  AND ($earliest IS NULL OR left(d.date + '-01-01', 10) >= $earliest)
// One row, since the driver spends far longer on a row than on a value. Nulls are left out.
RETURN collect(d.id) AS ids, collect(d.publisher) AS publishers, collect(d.date) AS dates
