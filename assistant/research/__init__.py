"""The workbench: collections, search, reports, screening, batch reading and statistics."""
