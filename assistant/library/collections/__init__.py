"""The collections that a user imports. They live beside the library, so a rebuild keeps them."""
