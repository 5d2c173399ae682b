"""Reads a request's parameters from its query string and its body, which may be long."""
