// The front cover, and the back of a booklet that has no reference.
#import "theme.typ": *

#let bleed = book.bleed * 1mm
#let (width, height) = (paper.width * 1mm, paper.height * 1mm)
#let trim = rgb(theme.trim)
#let on-cover = rgb(theme.on_cover)

// Text that is made smaller until it fits.
#let fitted(room, body) = context {
  let sizes = range(12).map(n => calc.min(width / 210, height / 250) / 1mm * 12pt * calc.pow(0.92, n))
  let at(size) = block(width: room.width, text(size: size, body))
  let size = sizes.find(size => measure(at(size)).height <= room.height)
  at(if size == none { sizes.last() } else { size })
}

#let title(size) = layout(room => {
  let size = size.to-absolute()
  let words(size) = text(font: font("heading"), weight: "bold", size: size, book.title)
  let fits = size * calc.min(1, 0.99 * room.width / calc.max(1pt, measure(words(size)).width))
  par(leading: 0.25 * size, words(calc.max(0.6 * size, fits)))
})

#let divider = {
  let rule = line(length: 100%, stroke: 0.09em + trim)
  if theme.ornament == none { box(width: 9em, rule) } else {
    grid(columns: (6em, auto, 6em), column-gutter: 0.8em, align: horizon, rule, ornament("trim", 2em), rule)
  }
}

#let facts = book.facts.map(fact => box(grid(
  columns: 2, column-gutter: 0.55em, align: horizon,
  image(fact.file, height: 1.8em), text(size: 1.1em, weight: strong-weight, fact.text),
))).join(h(2.6em))

#let front = page(margin: 0pt, fill: rgb(theme.cover), footer: none, background: {
  place(top, image(book.cover.file, width: 100%, height: 0.62 * height + bleed, fit: "cover"))
  place(top, dy: 0.62 * height + bleed, rect(width: 100%, height: 0.005 * height, fill: trim))
}, {
  set text(fill: on-cover)
  set align(center)
  let room = (width: width - 2.2 * paper.margin * 1mm, height: 0.375 * height - 1.3 * paper.margin * 1mm)
  let words = {
    set block(spacing: 1.25em)
    title(4.3em)
    block(divider)
    block(width: 82%, text(font: font("caption"), style: "italic", size: 1.4em, book.blurb))
    block(above: 1.9em, facts)
    if book.credits != () { block(above: 1.5em, text(size: 0.95em, book.credits.first())) }
  }
  place(center, dy: 0.625 * height, block(height: 0.375 * height, align(horizon, fitted(room, words))))
})

#let plain-back = page(fill: rgb(theme.cover), background: none, footer: none, {
  set text(fill: on-cover, size: calc.min(12pt, width / 45))
  set align(center + horizon)
  set block(spacing: 1.6em)
  title(2.6em)
  block(divider)
  block(facts)
})
