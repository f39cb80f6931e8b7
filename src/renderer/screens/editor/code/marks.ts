// What the agents do to the text, drawn over it. None of this is part of the text.
import { StateEffect, StateField, type Range, type Text } from '@codemirror/state'
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view'
import type { Mark } from '../../../../core'

export class Note extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly className: string,
    private readonly detail = text,
  ) {
    super()
  }

  override eq(other: Note): boolean {
    return other.text === this.text && other.className === this.className && other.detail === this.detail
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: this.className,
      textContent: this.text,
      title: this.detail.replaceAll('`', ''),
    })
  }
}

export interface Marks {
  ranges: Mark[]
  limits: { line: number; text: string }[]
}

export const setMarks = StateEffect.define<Marks>()

function decorate(doc: Text, { ranges, limits }: Marks): DecorationSet {
  const decorations: Range<Decoration>[] = []
  for (const { from, to, text, tone, detail } of ranges.filter((range) => range.to <= doc.length)) {
    if (from < to) decorations.push(Decoration.mark({ class: `marked ${tone}` }).range(from, to))
    decorations.push(
      Decoration.widget({ widget: new Note(text, `badge note ${tone}`, detail), side: 1 }).range(doc.lineAt(to).to),
    )
  }
  for (const { line, text } of limits.filter((limit) => limit.line <= doc.lines)) {
    decorations.push(
      Decoration.widget({ widget: new Note(text, 'limit-line'), block: true, side: -1 }).range(doc.line(line).from),
    )
  }
  return Decoration.set(decorations, true)
}

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(drawn, { effects, changes, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setMarks))
    return fresh ? decorate(newDoc, fresh.value) : drawn.map(changes)
  },
  provide: (field) => EditorView.decorations.from(field),
})
