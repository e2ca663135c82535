DELETE { GRAPH $graph { ?s ?p ?o } }
WHERE {
  GRAPH $graph { ?s ?p ?o }
  FILTER EXISTS { GRAPH ?other { ?s ?p ?o } FILTER (?other != $graph) }
}
