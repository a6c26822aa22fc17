"""Letter statistics, after Yu. N. Orlov."""
