"""The page shell, charts and templates. They know no study."""
