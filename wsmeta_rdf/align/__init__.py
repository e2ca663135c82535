"""Matchers: two ontologies in, weighted correspondences out."""
