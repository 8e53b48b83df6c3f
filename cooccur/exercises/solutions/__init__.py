"""The worked solutions of notebooks 15 to 17. Each is an ordinary job."""
