# What is said of a source's graph stays, for as long as that graph does.
DELETE { GRAPH $graph { ?source ?p ?o } }
WHERE {
  VALUES ?source { UNDEF }
  GRAPH $graph { ?source ?p ?o }
  FILTER (?p NOT IN (wsmeta:asWritten, wsmeta:sharesTriples))
}
