// The look of a PDF. pdf.py sets the page and defines `accent` and `compact` before this, and calls these functions after it.

#let grey = luma(85)
#let fonts = ("New Computer Modern", "Libertinus Serif")
#set text(font: fonts, lang: "en", region: "gb")
// For words with signs in them, which the text font draws too small. It is too slow for all text.
#let with-signs = text.with(font: (
  (name: "New Computer Modern Math", covers: regex("[≈≠≤≥±→✓]")),
  (name: "Libertinus Serif", covers: regex("√")),
  ..fonts,
))
// Or the font would join the hyphens of an option such as --all into a dash.
#set text(ligatures: false)
#let tight = if compact { 0.7 } else { 1 }
#set par(leading: if compact { 0.52em } else { 0.6em }, spacing: 0.85em)
#set list(indent: 0.4em, spacing: 0.65em, marker: text(fill: accent, sym.bullet))
#show raw: set text(size: 8.5pt)

#show heading: set text(fill: accent)
#show heading.where(level: 1): it => block(
  above: 1.1em * tight, below: 0.9em * tight, width: 100%, sticky: true,
  inset: (bottom: 0.4em), stroke: (bottom: 0.8pt + accent), text(size: if compact { 12.5pt } else { 16pt }, it.body),
)
#show heading.where(level: 2): it => block(above: 1.5em, below: 0.8em, sticky: true, text(size: if compact { 10.5pt } else { 12.5pt }, it.body))
#show heading.where(level: 3): it => block(above: 1.3em, below: 0.7em, sticky: true, text(size: 10pt, it.body))

#let total = math.class("large", math.inline(sym.sum))
// After a name such as SSE, a bare + or − would be spaced as a sign and not as an operation.
#let add = math.class("binary", sym.plus)
#let take = math.class("binary", sym.minus)
#let phantom = math.class("normal", box())

// Each student's paper counts its own pages.
#let paper(footing, body) = page(
  footer: text(size: 8.5pt, fill: grey, footing + h(1fr) + context counter(page).display()),
  counter(page).update(1) + body,
)

#let paragraph(leads-in, body) = block(sticky: leads-in, width: 100%, par(body))

#let signed(sign, colour, body) = pad(left: 1.3em, par(
  h(-1.3em) + box(width: 1.3em, with-signs(fill: colour, weight: "bold", sign)) + body,
))

#let ruled(width) = box(width: width, stroke: (bottom: 0.4pt + luma(110)), outset: (bottom: 2pt))

// One with no body, such as an option to choose, sits closer to its neighbours.
#let numbered(number, indent, prompt, aside, answer-line, short, body) = block(
  spacing: if answer-line { 1.15em } else if body == none { 0.75em * tight } else { 1.35em * tight },
  width: 100%, inset: (left: indent), breakable: not short,
  paragraph(body != none, {
    h(-indent) + box(width: indent, text(fill: accent, weight: "bold", number)) + prompt
    let note = text(size: 0.8em, fill: grey, "[" + aside + "]")
    if answer-line { note = ruled(13em) + box(width: 4.3em, align(right, note)) }
    if aside != "" { [ ] + box() + h(1fr) + sym.wj + box(note) }
  }) + body,
)

#let beside = grid.with(columns: (1fr, 222pt), column-gutter: 1em)
#let two-abreast = grid.with(columns: (1fr, 1fr), column-gutter: 1em, row-gutter: 0.52em)

#let shrunk(piece) = context text(size: 1em * calc.min(1, 390pt / measure(piece).width), piece)

// Each line is a lead and its pieces. The first signs stand under one another.
#let working(..lines) = context {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  let widths = lines.pos().map(line => measure(line.first()).width)
  let widest = calc.max(0pt, ..widths)
  block(above: 0.9em * tight, below: 1em * tight, inset: (left: 1.2em), {
    for (line, wide) in lines.pos().zip(widths) {
      let indent = if wide == 0pt { 0pt } else { widest - wide }
      let hang = if wide == 0pt { 1.5em } else { widest }
      par(hanging-indent: hang, leading: 0.55em, spacing: 0.8em, h(indent) + line.map(box).join(sym.zws))
    }
  })
}

#let verbatim(lines) = block(width: 100%, fill: luma(246), inset: 0.7em, raw(lines.join("\n"), block: true))

// The joiner keeps the spaces that line up decimal points from being trimmed.
#let stacked(..cells) = par(leading: 0.72em, cells.pos().join("\u{2060}\n") + "\u{2060}")

#let tabulated(short, leads-in, ruled, scale, header, rows, totals, ..layout) = block(
  above: 1em * tight, below: 1.1em * tight, width: 100%, breakable: not short, sticky: short and leads-in,
  align(center, {
    set text(size: 0.94em * scale)
    set par(leading: 0.5em)
    let rule(thickness) = table.hline(stroke: thickness + luma(30))
    table(
      ..layout,
      stroke: if ruled { 0.4pt + luma(150) },
      inset: (x: 0.7em, y: if ruled { 0.62em } else { 0.36em }),
      fill: (_, row) => if row == 0 and header != () { accent.lighten(92%) },
      rule(0.8pt),
      ..if header != () { (table.header(..header.map(table.cell.with(inset: (x: 0.7em, y: 0.55em))), rule(0.4pt)),) },
      ..rows,
      ..if totals != () { (rule(0.4pt), ..totals) },
      rule(0.8pt),
    )
  }),
)

#let plots(leads-in, ..pictures) = block(spacing: 1.2em * tight, sticky: leads-in, width: 100%, grid(
  columns: (1fr,) * pictures.pos().len(), align: center + top, ..pictures,
))

#let blank(label, lines) = {
  if label != none { block(above: if compact { 1.45em } else { 1.7em }, below: 1.3em * tight, width: 100%, label + h(0.5em) + ruled(1fr)) }
  if lines > 0 { block(spacing: 0pt, height: lines * 1.8em) }
}
