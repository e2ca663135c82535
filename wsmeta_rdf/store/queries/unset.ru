DELETE WHERE { GRAPH $graph { $subject $predicate ?value } }
