"""The expert panel: research on each claim from several perspectives, bound by what is found."""
