"""Problems, one a file. An instructor writes theirs in the same form."""
