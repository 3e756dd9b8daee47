"""A budgeted choice among items that need each other, solved as an integer program. It knows no text."""
