INPUTS = [
    # A book with no fine: its reader owes nothing, and so gets no row.
    {"books.csv": ["gift,0", "map,10"], "loans.csv": ["reader7,gift,90", "reader8,map,15"]},
    # Nothing in the statement says how a reader's name starts.
    {"books.csv": ["reader,5"], "loans.csv": ["bookworm,reader,100", "bookworm,reader,100"]},
]
