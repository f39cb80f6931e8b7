// A group says once what is true of all its findings, and each row says only the rest.
import type { Finding } from '../core'

/** A full stop inside backticks or quotes ends no sentence. */
const SENTENCE = /(?:`[^`]*`|“[^“”]*”|[^.]|\.(?! ))+\.?/g
const OWN_FILE = '\0'

export interface Rows {
  /** Sentences that hold for every finding. */
  common: string
  /** For each finding, what is left of its message. */
  rests: string[]
}

export function rowsOf(findings: readonly Pick<Finding, 'path' | 'message'>[]): Rows {
  if (findings.length < 2) return { common: '', rests: findings.map(({ message }) => message) }
  const all = findings.map(({ path, message }) =>
    (message.match(SENTENCE) ?? []).map((sentence, index) => {
      const text = sentence.trim()
      return { text, form: index === 0 ? formOf(text, path) : text }
    }),
  )
  const forms = all.map((sentences) => new Set(sentences.map(({ form }) => form)))
  const isEverywhere = (form: string): boolean => forms.every((each) => each.has(form))
  // A reason makes no sense ahead of the sentence that it explains.
  const [first = '', ...later] = forms[0] ?? []
  const shared = new Set(isEverywhere(first) ? [first, ...later.filter(isEverywhere)] : [])
  return {
    common: [...shared]
      .map((form) => form.replace(OWN_FILE, form.startsWith(OWN_FILE) ? 'Each of these' : 'these files'))
      .join(' '),
    rests: all.map((sentences) => sentences.flatMap(({ text, form }) => (shared.has(form) ? [] : text)).join(' ')),
  }
}

/** The sentence with a gap for the finding's own file, if that is the first thing that it names. */
function formOf(sentence: string, path: string): string {
  const slashed = path.replaceAll('\\', '/')
  let isFirst = true
  return sentence.replace(/`([^`]+)`/g, (whole, name: string) => {
    const isOwn = isFirst && slashed.endsWith(name.replaceAll('\\', '/').replace(/^(~\/|\/)?/, '/'))
    isFirst = false
    return isOwn ? OWN_FILE : whole
  })
}
