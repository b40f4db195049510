"""The optional language model. It may add search terms and a paragraph, and nothing that it writes is trusted."""
