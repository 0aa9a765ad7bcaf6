"""Sentence boundaries in text."""
