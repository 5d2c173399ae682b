"""Draws and captures labelled screenshots, on which the picture reader is fitted and tested."""
