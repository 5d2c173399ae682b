"""The `repair` method. docs/repair.md states the rule; repair.pyx is the place to start reading."""
