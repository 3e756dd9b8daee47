"""Label-free discourse parsing: a text is split in two, again and again, where its sides are least alike."""
