"""The glossary: each term, its formula, and a picture that shows it."""
