"""The measurements behind the documentation's figures."""
