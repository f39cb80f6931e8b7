import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { yamlFrontmatter } from '@codemirror/lang-yaml'
import { search, searchKeymap } from '@codemirror/search'
import { EditorState, Prec, type Extension } from '@codemirror/state'
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { call } from '../../state/api'
import { foldersDownTo } from '../../state/paths'
import { splitInvisibles } from '../../ui/invisibles'
import { quickMarkdown } from './markdown'
import { theme } from './theme'

const IMPORT = /(?<![^\s(*])@[^\s`]*$/
const LINK = /\]\([^\s)]*$/
const PATH = /(?<![^\s(`])(?:\.{1,2}|~|[\w.-]+)\/[^\s`]*$/

/** Completes `@imports`, the targets of links, and anything that has begun like a path. */
function pathsFrom(file: string): CompletionSource {
  return async ({ state, pos }) => {
    const line = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 300), pos)
    const typed = IMPORT.exec(line)?.[0].slice(1) ?? LINK.exec(line)?.[0].slice(2) ?? PATH.exec(line)?.[0]
    if (typed === undefined) return null
    const entries = await call('folders.complete', { typed, base: foldersDownTo(file).at(-2), withFiles: true }).catch(
      () => [],
    )
    return {
      from: pos - (typed.length - typed.lastIndexOf('/') - 1),
      options: entries.map(({ name, isFolder }) => ({ label: isFolder ? `${name}/` : name })),
    }
  }
}

function invisible(code: number): HTMLElement {
  const mark = splitInvisibles(String.fromCodePoint(code))[0]?.mark
  const textContent = mark?.symbol.replace('hidden text: ', '') ?? '•'
  return Object.assign(document.createElement('span'), { className: 'invisible-mark', textContent, title: mark?.title })
}

/** The browser would join the lines of a typed-over selection with inline styles, which the page's policy forbids. */
const typingOverLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    const { state } = view
    const { from, to } = state.selection.main
    if (inputType !== 'insertText' || data === null || isComposing || state.readOnly || to <= state.doc.lineAt(from).to)
      return false
    view.dispatch(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
    return true
  },
})

/** What every editor has, the merge view's too. */
export function basics(label: string): Extension {
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    // A lone carriage return stays what it is, so that opening and saving changes no byte.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
    typingOverLines,
    EditorView.lineWrapping,
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars({ addSpecialChars: /[\u2060-\u2064\u202a-\u202c\u{e0000}-\u{e007f}]/u, render: invisible }),
    history(),
    search({ top: true }),
    yamlFrontmatter({ content: quickMarkdown() }),
    // Mod-/ opens the app's list of shortcuts. A comment would reach most models anyway.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-/'), ...historyKeymap, ...searchKeymap]),
    theme,
  ]
}

export function completion(file: string): Extension {
  return [
    autocompletion({
      override: [pathsFrom(file)],
      icons: false,
      // Enter and Tab take a name only once the user has picked one with the arrow keys.
      selectOnOpen: false,
      activateOnCompletion: ({ label }) => label.endsWith('/'),
    }),
    Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
  ]
}
