// Masks are only drawn. The document keeps the credential, so no mask can reach a file.
import { StateField, type Extension } from '@codemirror/state'
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view'
import type { Mask } from '../../../shared/editor'

class MaskWidget extends WidgetType {
  constructor(private readonly shown: string) {
    super()
  }

  override eq(other: MaskWidget): boolean {
    return other.shown === this.shown
  }

  toDOM(): HTMLElement {
    const title = 'A credential. It is hidden here, and stays whole in the text.'
    return Object.assign(document.createElement('span'), { className: 'secret-mask', textContent: this.shown, title })
  }
}

function decorationsFor(text: string, masks: readonly Mask[]): DecorationSet {
  const ranges = masks.flatMap(({ value, shown }) => {
    const mask = Decoration.replace({ widget: new MaskWidget(shown) })
    const found = []
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
      found.push(mask.range(at, at + value.length))
    return found
  })
  return Decoration.set(ranges, true)
}

export function masking(masks: readonly Mask[]): Extension {
  if (masks.length === 0) return []
  return StateField.define<DecorationSet>({
    create: ({ doc }) => decorationsFor(doc.toString(), masks),
    update: (old, { docChanged, newDoc }) => (docChanged ? decorationsFor(newDoc.toString(), masks) : old),
    provide: (field) => [
      EditorView.decorations.from(field),
      EditorView.atomicRanges.of(({ state }) => state.field(field)),
    ],
  })
}
