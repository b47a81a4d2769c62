"""Borrows the system tests' fixtures."""

from system.conftest import player, session_world, world  # noqa: F401
