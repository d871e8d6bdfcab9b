"""The stages at the thorough depth: few large calls, each answered with its reasons."""
