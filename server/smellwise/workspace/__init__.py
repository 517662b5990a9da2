"""Settings, files, git and types of the project that is checked."""
