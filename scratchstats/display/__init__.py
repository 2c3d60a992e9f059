"""Numbers, tables and equations as text, Markdown, LaTeX, HTML and JSON. Knows no statistics."""
