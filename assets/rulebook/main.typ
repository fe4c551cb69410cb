// A rulebook's pages, each with the blocks that book.json gives it.
#import "blocks.typ": *
#import "covers.typ": bleed, front, height, plain-back, width

#let edge = {
  let depth = 0.26 * paper.margin * 1mm
  let both(fill) = for side in (top, bottom) {
    place(side, rect(width: 100%, height: bleed + depth, fill: fill))
  }
  if theme.edge == "band" { both(accent) }
  else if theme.edge == "stripes" {
    both(rgb(theme.cover))
    for side in (top, bottom) {
      let tall = bleed + depth
      for n in range(-3, int((width + 2 * bleed) / (3 * depth)) + 1) {
        let corners = ((0pt, tall), (tall, 0pt), (tall + 1.5 * depth, 0pt), (1.5 * depth, tall))
        place(side, dx: 3 * n * depth, polygon(fill: rgb(theme.trim), ..corners))
      }
    }
  } else if theme.edge == "checks" {
    both(accent)
    for (side, inwards) in ((top, 1), (bottom, -1)) {
      for n in range(int((width + 2 * bleed) / depth) + 1) {
        let fill = if calc.even(n) { rgb(theme.trim) } else { rgb(theme.cover) }
        let check = rect(width: depth, height: depth / 2, fill: fill)
        place(side, dx: n * depth, dy: inwards * (bleed + depth / 2), check)
      }
    }
  } else if theme.edge == "frame" {
    for (inset, weight) in ((1.5 * depth, 1.1pt), (1.5 * depth + 2.4pt, 0.35pt)) {
      let size = (width: width - 2 * inset, height: height - 2 * inset)
      place(center + horizon, rect(..size, stroke: weight + accent))
    }
  }
}

#let footer = context {
  let number = here().page()
  let sides = (text(weight: strong-weight, fill: accent)[#number], [#book.title · #book.edition])
  set text(size: 8pt, fill: quiet)
  (if calc.even(number) { sides } else { sides.rev() }).join(h(1fr))
}

// The spare height of a page, and of its shorter columns, goes a little into each gap.
#let set-page(plan) = {
  set text(size: plan.size * 1pt)
  let column(items, extra) = items.enumerate().map(((n, item)) => {
    if n > 0 { v(item.gap * (1em + extra)) }
    set-block(item, plan.scale)
  }).join()
  let gaps(items) = items.slice(calc.min(1, items.len())).map(item => item.gap).sum(default: 0)
  let share(spare, gaps) = calc.min(1.6mm, spare / calc.max(gaps, 0.1))
  if plan.spare < 0 {  // one block that is longer than a page
    let item = plan.bands.first().first().first()
    let count = if item.width < paper.text_width - 1 { paper.columns } else { 1 }
    return columns(count, gutter: paper.gutter * 1mm, render(item.node))
  }
  context {
    let tall(items) = measure(column(items, 0pt)).height
    let all-gaps = plan.bands.map(band => band.first().first().gap + calc.max(..band.map(gaps))).sum()
    let extra = share(plan.spare * 1mm, all-gaps)
    for (n, band) in plan.bands.enumerate() {
      if n > 0 { v(band.first().first().gap * (1em + extra)) }
      let goal = calc.max(..band.map(items => tall(items) + extra * gaps(items)))
      block(spacing: 0pt, breakable: false, grid(
        columns: (1fr,) * band.len(), column-gutter: paper.gutter * 1mm,
        ..band.map(items => column(items, share(goal - tall(items), gaps(items)))),
      ))
    }
  }
}

// A short reference leaves room for a picture, which runs off the foot of the page.
#let last-page(plan) = if plan.spare < 0.25 * paper.text_height { set-page(plan) } else {
  let tall = (plan.spare + paper.foot - 14) * 1mm + bleed
  set page(footer: none, foreground: place(bottom, {
    block(spacing: 0pt, width: 100%, height: 0.005 * height, fill: rgb(theme.trim))
    block(spacing: 0pt, image(book.back_picture.file, width: 100%, height: tall, fit: "cover"))
  }))
  set-page(plan + (spare: 4))
}

#let notes = {
  heading(level: 1, outlined: false, [Notes])
  layout(room => for _ in range(int((room.height - 16mm) / 9mm)) {
    block(spacing: 0pt, width: 100%, height: 9mm, stroke: (bottom: 0.4pt + accent.lighten(55%)))
  })
}

#set document(title: book.title, date: none)
#set page(
  width: width, height: height, bleed: bleed, background: edge, footer: footer,
  margin: (rest: paper.margin * 1mm, bottom: paper.foot * 1mm), footer-descent: 24%,
)
#show: themed

#front
#book.pages.map(set-page).join(pagebreak())
#metadata(none) <end>
#if book.is_booklet {
  context {
    let used = locate(<end>).page() + calc.max(1, book.back.len())
    for _ in range(calc.rem-euclid(-used, 4)) { pagebreak() + notes }
  }
}
#for plan in book.back { pagebreak(weak: true) + last-page(plan) }
#if book.is_booklet and book.back == () { plain-back }
