"""The experts: their practice, the second opinion that they give, and how it changes a finding."""
