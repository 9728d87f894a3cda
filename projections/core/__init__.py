"""What a rule set is given, and what it gives back."""
