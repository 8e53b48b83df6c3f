"""How a problem is judged: by what the job puts out, and what that cost."""
