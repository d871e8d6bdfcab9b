"""HTML, as web pages, e-books and e-mails hold it."""
