#let brief = json(bytes(sys.inputs.brief))
#let grey = rgb("#555555")
#let accent = rgb("#1d3f66")
#let chinese = ("Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun")

#set document(title: brief.title, author: "moot")
#set text(font: ("Libertinus Serif", ..chinese), size: 11pt, lang: brief.language)
#set par(spacing: 0.9em)
#set page(paper: "a4", margin: 2.3cm, footer: context text(8.5pt, grey)[
  moot #brief.id #h(1fr) #counter(page).display("1 / 1", both: true)
])
#show title: set text(19pt, accent)
#show heading: set text(12.5pt, accent)
#show heading: set block(above: 1.4em, below: 0.8em)

#let row-label(number) = label("r" + str(number))
#let shown(spans) = for span in spans {
  if span.style == "strong" { strong(span.text) }
  else if span.style == "emphasis" { emph(span.text) }
  else if span.style == "fine" { text(0.8em, grey, span.text) }
  else if span.style == "cite" { link(row-label(span.number), text(accent, span.text)) }
  else { span.text }
}
// A path or an address has no spaces, and would run out of its cell.
#let breakable(body) = {
  show regex("[^\\s-]{24,}"): word => word.text.clusters().chunks(6).map(part => box(part.join())).join()
  body
}
#let tabled(one) = breakable({
  set text(9pt)
  let numbered = one.rows.first().number != none
  table(
    columns: if numbered { (auto, 4.2fr, 1.4fr, 1.5fr, 3.2fr) } else { one.columns.map(_ => 1fr) },
    stroke: (_, _) => (bottom: 0.5pt + rgb("#d5dae1")),
    fill: (_, y) => if y == 0 { rgb("#eef2f7") },
    table.header(..one.columns.map(strong)),
    ..one.rows.map(row => row.cells.enumerate().map(((n, cell)) => {
      if numbered and n == 0 [#shown(cell)#metadata(none)#row-label(row.number)] else { shown(cell) }
    })).flatten(),
  )
})

#for one in brief.blocks {
  let words = shown(one.spans)
  if one.style == "title" { title(one.text) }
  else if one.style in ("heading", "annex") { heading(one.text) }
  else if one.style == "table" { tabled(one) }
  else if one.style == "notice" {
    block(fill: rgb("#fff8e6"), stroke: 1.5pt + rgb("#7a5000"), inset: 10pt, width: 100%, words)
  }
  else if one.style == "verdict" {
    block(fill: rgb("#eef2f7"), inset: 10pt, width: 100%, text(12pt, words))
  }
  else if one.style == "step" { enum.item(one.number, words) }
  else if one.style == "item" { list.item(words) }
  else if one.style == "lead" { block(above: 1.3em, sticky: true, words) }
  else if one.style == "quote" {
    block(inset: (left: 10pt, y: 3pt), stroke: (left: 2pt + accent), sticky: true, words)
  }
  else if one.style == "reference" {
    set text(9pt)
    grid(columns: (2.2em, 1fr), "[" + str(one.number) + "]", words)
  }
  else if one.style in ("source", "footer") { par(text(9pt, grey, words)) }
  else { par(words) }
}
