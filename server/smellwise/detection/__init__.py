"""The smells, base models, rules, findings and their explanations."""
