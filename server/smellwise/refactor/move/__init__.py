"""Move Method: the object that a method envies becomes `this`."""
