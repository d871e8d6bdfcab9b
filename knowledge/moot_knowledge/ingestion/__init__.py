"""From a folder of files to stored sentences, with their metadata."""
