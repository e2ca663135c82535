"""Tokens, stems and terms."""
