"""Semantic metadata for web services and forms, on an RDF store."""
