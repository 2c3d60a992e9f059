"""From what people type to labels and values. There is no statistics here."""
