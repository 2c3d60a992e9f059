"""What a question gives: unpacked, checked, and entered in a book."""
