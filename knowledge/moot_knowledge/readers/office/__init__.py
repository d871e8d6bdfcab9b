"""What word processors, spreadsheets and slide programs save."""
