// The current documents that pass a debate's filters. Dates are ISO text, so they sort as text.
MATCH (d:Document {collection: $collection, current: true})
WHERE (size($scope) = 0 OR any(tag IN d.scope WHERE tag IN $scope))
  AND (size($sources) = 0 OR any(name IN $sources WHERE
    toLower(d.publisher) CONTAINS name OR toLower(d.path) = name))
  AND (d.date IS NULL OR d.date <= $latest)
  AND ($earliest IS NULL OR left(d.date + '-01-01', 10) >= $earliest)
RETURN d.id AS id, d.publisher AS publisher, d.date AS date
