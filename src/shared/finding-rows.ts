// A group says once what is true of all its findings, and each row says only the rest.
import type { Finding } from '../core'

/** A full stop inside backticks or quotes ends no sentence. */
const SENTENCE = /(?:`[^`]*`|“[^“”]*”|[^.]|\.(?! ))+\.?/g
const OWN_FILE = '\0'
/** Two rows read better whole. */
const MIN_ROWS = 3

export interface Rows {
  /** Sentences that hold for every finding. */
  common: string
  /** For each finding, what is left of its message. */
  rests: string[]
}

type Said = Pick<Finding, 'path' | 'message' | 'whyNoFix'>

const wordsOf = ({ message, whyNoFix }: Said): string => (whyNoFix ? `${message} ${whyNoFix}` : message)

/** `total` is the size of the group. Nothing can be said of all its findings if only some are given. */
export function rowsOf(findings: readonly Said[], total = findings.length): Rows {
  if (total < MIN_ROWS || total > findings.length) return { common: '', rests: findings.map(wordsOf) }
  const all = findings.map((finding) =>
    (wordsOf(finding).match(SENTENCE) ?? []).map((sentence, index) => {
      const text = sentence.trim()
      return { text, form: index === 0 ? formOf(text, finding.path) : text }
    }),
  )
  const forms = all.map((sentences) => new Set(sentences.map(({ form }) => form)))
  const isEverywhere = (form: string): boolean => forms.every((each) => each.has(form))
  // A reason makes no sense ahead of the sentence that it explains.
  const [first = '', ...later] = forms[0] ?? []
  const isShared = isEverywhere(first) && !findings.some((finding, index) => isRestated(all[index] ?? [], finding))
  const shared = new Set(isShared ? [first, ...later.filter(isEverywhere)] : [])
  const lead = shared.has(first) && first.includes(OWN_FILE) ? 'For each file below: ' : ''
  return {
    common: lead + [...shared].join(' ').replace(OWN_FILE, 'it'),
    rests: all.map((sentences) => sentences.flatMap(({ text, form }) => (shared.has(form) ? [] : text)).join(' ')),
  }
}

/** Whether a later sentence says the first again, of other agents. The first then speaks for only some of them. */
function isRestated([first, ...later]: readonly { text: string; form: string }[], { path }: Said): boolean {
  const ending = first?.form.split(OWN_FILE)[1]
  return ending !== undefined && later.some(({ text }) => formOf(text, path).split(OWN_FILE)[1] === ending)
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
