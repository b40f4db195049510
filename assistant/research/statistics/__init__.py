"""Statistics on a table of cases. `study` is the way in."""
