"""The engine for ultimate tic-tac-toe. docs/engine.md is the guide."""
