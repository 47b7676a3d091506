"""What one person sees of a sitting, and may do in it."""
