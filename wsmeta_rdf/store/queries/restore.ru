DELETE { GRAPH $graph { ?decision wsmeta:setAside ?flag } }
WHERE { VALUES ?decision { UNDEF } GRAPH $graph { ?decision wsmeta:setAside ?flag } }
