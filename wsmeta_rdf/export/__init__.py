"""Output formats: records in, text out."""
