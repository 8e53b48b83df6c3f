"""Part II's jobs, one a file. To add one, write its file and name it here."""

JOBS = ["wordcount", "grep", "prefixes", "letters", "pmi", "bigrams", "index", "tfidf"]
