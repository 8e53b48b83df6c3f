"""The jobs of Parts II and III, one a file.

Each of Part II's is plain functions, which are exercises, and a class. Part III's stand alone.
"""

JOBS = "wordcount grep prefixes letters pmi bigrams index tfidf bfs pagerank".split()
