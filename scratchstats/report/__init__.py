"""The whole workflow of a regression, as one web page."""
