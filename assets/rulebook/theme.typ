// The book's data and theme. Its strings are only ever shown, never evaluated.
#import "template.typ": template

#let book = json("book.json")
#let theme = book.theme
#let paper = book.paper
#let accent = rgb(theme.accent)
#let tint = rgb(theme.tint)
#let ink = rgb(theme.ink)
#let quiet = rgb("#6d6458")
#let strong-weight = 620  // semibold where a family has it, and otherwise bold
#let font(role) = (theme.at(role), "Source Sans Pro")

#let ornament(colour, height) = if theme.ornament != none {
  box(image(theme.ornament.at(colour), height: height))
}

#let main-heading(words) = {
  set text(size: 1.42em)
  let row(..cells) = grid(align: horizon, column-gutter: 0.45em, ..cells)
  if theme.headings == "banner" {
    block(width: 100%, fill: accent, inset: (x: 0.5em, y: 0.3em), row(
      columns: (1fr, auto),
      pad(y: 0.14em, text(fill: rgb(theme.on_accent), words)), ornament("light", 1em),
    ))
  } else if theme.headings == "flourish" {
    let rule = line(length: 100%, stroke: 0.6pt + accent)
    let mark = ornament("accent", 0.85em)
    layout(room => if measure(words).width + 4.5em.to-absolute() > room.width {
      block(width: 100%, align(center, words))
    } else {
      row(columns: (1fr, auto, auto, auto, 1fr), rule, mark, words, mark, rule)
    })
  } else {
    block(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 0.25em), row(
      columns: (1fr, auto), words, ornament("accent", 0.95em),
    ))
  }
}

#let themed(body) = {
  set text(font: font("text"), size: 10.5pt, fill: ink, number-type: "lining")
  set par(leading: 0.58em, spacing: 1.1em)
  set block(spacing: 1.1em)
  set list(marker: text(fill: accent)[•], spacing: 0.85em)
  set enum(spacing: 0.85em)
  show raw.where(block: false): it => highlight(fill: tint, extent: 1pt, radius: 2pt, text(size: 1.05em, it))
  show heading: set text(font: font("heading"), fill: accent, size: 1em)
  show heading.where(level: 1): set text(size: 1em / 1.4)
  show heading: it => block(width: 100%, if it.level == 1 { main-heading(it.body) } else { it.body })
  template(book, body)
}
