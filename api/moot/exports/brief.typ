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

#for one in brief.blocks {
  let words = [#strong(one.bold)#one.text]
  if one.style == "title" { title(one.text) }
  else if one.style == "heading" { heading(one.text) }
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
