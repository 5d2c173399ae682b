"""The files, links and codes that programs write, our own among them. Each has a module."""
