"""How closely two columns move together: Pearson's r, Spearman's ρ, and their tests."""
