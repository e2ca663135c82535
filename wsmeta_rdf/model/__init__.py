"""Frozen records, namespaces and IRIs."""
