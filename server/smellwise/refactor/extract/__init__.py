"""Extract Method."""
