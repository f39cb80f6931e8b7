import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const highlights = HighlightStyle.define([
  { tag: tags.heading, color: 'var(--accent-text)', fontWeight: '700' },
  { tag: tags.strong, fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.monospace, color: 'var(--code)' },
  { tag: [tags.link, tags.url, tags.definition(tags.propertyName)], color: 'var(--accent-text)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.comment, tags.meta, tags.quote, tags.contentSeparator], color: 'var(--faint)' },
])

const control = {
  height: '25px',
  margin: '2px 6px 2px 0',
  padding: '0 8px',
  border: '1px solid var(--line-strong)',
  borderRadius: '6px',
  background: 'var(--raised)',
  fontSize: '12px',
}

const editorStyle = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px' },
  '&.cm-focused': { outline: '0' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '21px' },
  '.cm-content': { padding: '12px 0 40px', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 16px 0 6px' },
  '.cm-gutters': { border: '0', background: 'none', color: 'var(--faint)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '46px', paddingRight: '10px', fontSize: '11px' },
  '.cm-activeLineGutter': { background: 'none', color: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--faint)' },
  '.cm-searchMatch': { background: 'var(--warn-wash)' },
  '.cm-searchMatch-selected': { background: 'var(--warn-wash)', outline: '2px solid var(--warn)' },
  '.cm-panels': { zIndex: '1', background: 'var(--side)', color: 'var(--text)', fontFamily: 'var(--sans)' },
  '.cm-panels-top': { borderBottom: '1px solid var(--line)' },
  '.cm-panel.cm-search': { padding: '6px 16px' },
  '.cm-panel.cm-search label': { fontSize: '12px' },
  '.cm-panel.cm-search [name=close]': { top: '8px', right: '12px', fontSize: '16px' },
  '.cm-textfield': control,
  '.cm-button, .cm-button:active': { ...control, backgroundImage: 'none' },
  '.cm-tooltip': {
    border: '1px solid var(--line-strong)',
    borderRadius: '8px',
    overflow: 'hidden',
    background: 'var(--raised)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 10px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-wash)', color: 'var(--accent-text)' },
})

export const theme = [editorStyle, syntaxHighlighting(highlights)]
