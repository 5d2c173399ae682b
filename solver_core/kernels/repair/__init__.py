"""The `repair` method. Begin with repair.pyx.

docs/specification.md states the rule and defines its terms: settle, steer, mend, plant, pack, debt, cut.
"""
