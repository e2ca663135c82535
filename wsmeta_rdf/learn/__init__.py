"""Learners: records in, ranked concepts out."""
