"""Game logs: `trace` writes them and `replay` checks them. docs/logs.md gives the format."""
