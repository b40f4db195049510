"""Batch reading: the same questions put to many cases, as a table."""
