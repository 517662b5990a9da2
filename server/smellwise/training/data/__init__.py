"""People's labels, and Smellwise's measurements of the code that they labelled."""
