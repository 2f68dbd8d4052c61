"""The static site: the same notebooks, with Python in the browser."""
