"""The smells, base models, exemptions, findings and their explanations."""
