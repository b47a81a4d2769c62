"""Faults thrown at a world full of bots, and the checks after: see docs/internals/testing.md."""
