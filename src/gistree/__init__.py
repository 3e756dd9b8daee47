"""Shorten a document to an exact budget without inventing a word."""
