"""Noughts behind other people's interfaces."""
