"""One judgment: its structure, and what the models and the library add to it."""
