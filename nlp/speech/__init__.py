"""Sentences in speech."""
