// The height of each block in millimetres, at each scale of its pictures.
#import "blocks.typ": *
#show: themed
#set text(size: book.size * 1pt)

#context [#metadata(book.blocks.map(item => {
  let scales = if has-picture(item.node) { book.scales } else { (1,) }
  scales.map(scale => measure(set-block(item, scale)).height.mm())
})) <heights>]
