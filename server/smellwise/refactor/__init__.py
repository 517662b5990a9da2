"""Plans: refactorings that are ready to apply, or the reason for a refusal."""
