"""The command line: arguments, prompts, files and exit codes."""
