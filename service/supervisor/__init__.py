"""Starts and watches the processes behind `noguess serve`: Redis, gunicorn and the workers."""
