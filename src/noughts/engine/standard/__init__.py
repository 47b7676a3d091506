"""The engine for standard boards, where any k in a row win. docs/engine.md is the guide."""
