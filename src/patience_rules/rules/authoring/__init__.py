"""What an author writes, and how it is resolved into a rulebook."""
