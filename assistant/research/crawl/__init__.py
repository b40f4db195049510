"""Collects judgments from a site that the user names, as a polite visitor who never logs in."""
