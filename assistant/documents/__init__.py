"""Files as people save them, to text."""
