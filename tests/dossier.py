"""Three fictional documents, and a question that they answer."""

from datetime import date

QUESTION = "Should the city introduce a bag levy?"
AS_OF = date(2026, 6, 1)
DOSSIER = {
    "audit.md": ("Audit Office", "2026-01-10", "The bag levy cut plastic litter in Orsund by 40%."),
    "bank.md": (
        "Harbour Bank",
        "2025-09-01",
        "The bag levy increased revenue for parks by $2 million in Bexmouth.",
    ),
    "shops.md": (
        "Retail Federation",
        "2024-03-01",
        "The bag levy raised costs for small shops by 12%, a heavy burden.",
    ),
}
# Text that a page, a spreadsheet, Typst or Argdown might take for its own.
MARKUP = '<img src=x onerror="window.hacked=1"> #panic() [a]: @[b] {c: 1} *d* _e_ // f .v. -> $g$'
HOSTILE = DOSSIER | {
    "audit.md": (
        "'=cmd|<script>window.hacked=1</script>'",
        "2026-01-10",
        "Wardens counted bags 👜 for a year. The bag levy cut plastic litter in Orsund by 40%.",
    ),
}


def document(publisher, day, text):
    return f"---\npublisher: {publisher}\ndate: {day}\n---\n\n{text}\n".encode()


def write_documents(folder, documents):
    folder.mkdir(parents=True, exist_ok=True)
    for name, parts in documents.items():
        (folder / name).write_bytes(document(*parts))
    return folder
