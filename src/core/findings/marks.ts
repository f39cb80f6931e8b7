import type { Mark } from '../changes/edit-effect'
import type { Finding } from './types'

const TONES = { error: 'bad', warning: 'warn', note: 'quiet' } as const

/** Findings about one file, as marks on the lines of its text in the editor. */
export function marksOf(findings: readonly Finding[], fileText: string): Mark[] {
  const lines = fileText.split('\n')
  // A cut has its own line across the text, and a comment its own mark.
  const marked = findings.filter(({ id, cause }) => id !== 'cut' && cause !== 'comment')
  return marked.map(({ line, text = '', severity, title, message }) => {
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0)
    const column = lines[line - 1]?.indexOf(text) ?? -1
    const from = start + Math.max(0, column)
    return { from, to: column < 0 ? from : from + text.length, tone: TONES[severity], text: title, detail: message }
  })
}
