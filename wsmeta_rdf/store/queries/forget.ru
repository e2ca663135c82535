DELETE { GRAPH $graph { ?subject ?p ?o } }
WHERE { VALUES ?subject { UNDEF } GRAPH $graph { ?subject ?p ?o } }
