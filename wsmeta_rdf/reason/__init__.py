"""OWL 2 RL and SHACL over triples."""
