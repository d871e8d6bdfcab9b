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


def write_documents(folder, documents):
    folder.mkdir(parents=True, exist_ok=True)
    for name, (publisher, day, text) in documents.items():
        head = f"---\npublisher: {publisher}\ndate: {day}\n---\n\n"
        (folder / name).write_text(head + text + "\n", encoding="utf-8")
    return folder
