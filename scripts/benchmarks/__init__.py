"""The parts of scripts/benchmark.py. They use Smellwise only through its commands, as users do."""
