"""Writes the SDK's generated files from paddock.h and the message records: scripts/generate-sdk."""
