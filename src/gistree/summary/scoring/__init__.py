"""What each part of a document is worth to a summary."""
