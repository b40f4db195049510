"""The research tab: collections, search and its report, screening, batch reading and statistics."""
