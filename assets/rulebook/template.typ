// A user's own template takes the place of this one.
#let template(book, body) = body
