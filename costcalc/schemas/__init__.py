"""Forms, the rules between fields, and the shapes of answers."""
