"""Input formats: documents in, records out."""
