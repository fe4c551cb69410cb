// How each block of the rules looks.
#import "theme.typ": *

#let cell-inset = 0.42em

// A number stays on the line of what it counts.
#let tied(words) = words.replace(regex("\b(\d+) (\p{L})"), it => it.captures.join("\u{a0}"))

// References to numbered rules stand back from the prose.
#let prose(words) = {
  show regex("\([RG]\d+((,| to) [RG]\d+)*\)"): it => text(size: 0.8em, fill: quiet, it)
  words
}

#let picture(node, caption, scale) = layout(room => {
  let tallest = paper.text_height * 1mm * if caption == none { 0.86 } else { 0.7 }
  let width = calc.min(node.width * 1mm, room.width, tallest * node.shape)
  align(center, image(node.file, width: calc.min(width * scale, room.width)))
  if caption != none {
    set text(font: font("caption"), style: "italic", size: 0.95em, fill: rgb("#4a4238"))
    block(above: 0.6em, width: 100%, align(center, box(align(left, caption))))
  }
})

// Each column gets its longest word, and a share of the rest by how much it has to say.
// Typst's own rule shares equally, which sets long cells as ribbons beside half-empty ones.
#let widths(samples, room) = {
  let width(words) = measure(text(weight: strong-weight, words)).width + 2.4 * cell-inset.to-absolute()
  let least = samples.map(((word, _)) => calc.max(width(word), width("mm")))
  let wanted = samples.zip(least).map((((_, cell), low)) => calc.max(1pt, width(cell) - low))
  let spare = calc.max(0pt, room - least.sum())
  let shares = wanted.map(each => calc.pow(each / 1pt, if wanted.sum() > spare { 0.7 } else { 1 }))
  least.zip(shares).map(((low, share)) => (low + spare * (share / shares.sum())) / 1pt * 1fr)
}

// The same as a call-out in a figure.
#let badge(number) = box(height: 0.66em, width: 1.3em, place(horizon + center, circle(
  radius: 0.64em, fill: ink, inset: 0pt,
  place(horizon + center, text(fill: white, weight: strong-weight, size: 0.82em, str(number))),
)))

#let contents(node) = context {
  let found = query(heading.where(level: 1))
  let entries = node.titles.enumerate().map(((n, title)) => {
    let at = if n < found.len() { found.at(n).location() }
    let row = [#title #box(width: 1fr, repeat(gap: 2pt, text(fill: quiet)[.])) #if at != none { at.page() }]
    if at == none { row } else { link(at, row) }
  })
  let each = calc.ceil(entries.len() / node.columns)
  block(width: 100%, fill: tint, inset: 0.9em, radius: 3pt, {
    text(font: font("heading"), fill: accent, weight: "bold", size: 1.1em)[Contents]
    set text(size: 0.92em)
    grid(
      columns: (1fr,) * node.columns, column-gutter: 1.6em,
      ..entries.chunks(each).map(column => column.join(linebreak())),
    )
  })
}

#let render(node, scale: 1) = {
  let kind = node.kind
  let each() = node.parts.map(part => render(part, scale: scale))
  let all() = each().join()
  if kind == "text" { prose(tied(node.text)) }
  else if kind == "softbreak" { " " }
  else if kind == "hardbreak" { linebreak() }
  else if kind == "strong" { text(weight: strong-weight, all()) }
  else if kind == "em" { emph(all()) }
  else if kind == "s" { strike(all()) }
  else if kind == "link" { link(node.address, text(fill: accent, all())) }
  else if kind == "code_inline" { raw(node.text) }
  else if kind in ("fence", "code_block") { block(raw(node.text.trim(), block: true)) }
  else if kind == "paragraph" { all() + parbreak() }
  else if kind == "lead" { text(font: font("caption"), size: 1.22em, all()) }
  else if kind == "heading" { heading(level: node.level, all()) }
  else if kind == "bullet_list" { list(tight: false, ..each()) }
  else if kind == "ordered_list" {
    let plain(n) = box(width: 1.05em, text(fill: accent, weight: "bold")[#n.])
    enum(tight: false, start: node.start, numbering: if node.is_keyed { badge } else { plain }, ..each())
  }
  else if kind == "blockquote" {
    block(width: 100%, fill: tint, inset: 0.8em, stroke: (left: 2.2pt + accent), {
      set text(size: 0.96em)
      all()
    })
  }
  else if kind == "hr" { line(length: 100%, stroke: 0.5pt + quiet) }
  else if kind == "symbol" {
    let drawn = image(node.file, height: 1.05em)
    context box(width: measure(drawn).width, height: 0.62em, place(horizon, box(height: 1.05em, drawn)))
  }
  else if kind == "picture" { picture(node, all(), scale) }
  else if kind == "credits" {
    block(width: 100%, stroke: (top: 0.4pt + accent), inset: (top: 0.6em), text(size: 0.75em, fill: quiet, all()))
  }
  else if kind == "contents" { contents(node) }
  else if kind == "table" {
    let (head, ..rows) = node.parts
    let sides = (left: left, right: right, center: center)
    set text(size: 0.89em)
    layout(room => table(
      columns: if "samples" in node { widths(node.samples, room.width) } else { head.parts.len() },
      align: head.parts.map(cell => sides.at(cell.side)), inset: cell-inset, stroke: none,
      fill: (_, row) => if row > 0 and calc.even(row) { tint },
      table.header(..head.parts.map(cell => text(weight: strong-weight, fill: accent, render(cell)))),
      table.hline(stroke: 0.6pt + accent),
      ..rows.map(row => row.parts.map(render)).flatten(),
      table.hline(stroke: 0.3pt + accent),
    ))
  }
  else { all() }
}

#let has-picture(node) = node.kind == "picture" or node.parts.any(has-picture)

#let set-block(item, scale) = block(
  width: item.width * 1mm, spacing: 0pt, render(item.node, scale: scale),
)
