"""The sections of the page that every run measures.

Each module has `measure(scale)`, which returns its `Section`, and `PROGRAMS`, the programs that it runs.
"""
