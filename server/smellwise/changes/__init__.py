"""What got better or worse since a baseline or a commit."""
