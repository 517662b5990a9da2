"""The language server. docs/protocol.md describes what it offers."""
