"""Corpora, baselines and score tables."""
