"""What every command gives back, and how it is stored."""
