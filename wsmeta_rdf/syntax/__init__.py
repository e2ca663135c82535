"""Bytes to structure and back: RDF, SPARQL, XML, tables."""
