"""The answer that follows each change."""
