"""Oxigraph, its files on disk, and the queries that read it."""
