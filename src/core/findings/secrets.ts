import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import { perContents, type SourceFile } from '../text/source-file'
import { MAX_SCANNED_LENGTH } from './texts'

export interface Secret {
  from: number
  to: number
}

// Shapes that secretlint knows only at one exact length, or not at all.
const KEYS =
  /(?<![\w-])(?:sk-[\w-]{32,300}|[sr]k_live_\w{20,200}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}|xox[abprs]-\d[\w-]{15,200})(?![\w-])/g
const ASSIGNED =
  /(?<![\w-])([\w-]{0,60}?(?:key|secret|token|passw(?:or)?d)["'`]?[ \t]?[:=][ \t]?["'`]?|Bearer )([\w+/.=-]{20,2000})/gi
/** Of what is assigned: keys that open nothing, and those that are meant to be seen. */
const NOT_SECRET = /public|publishable|anon|cache|idempoten|partition|primary|sort|site|project|page|[=:\s"'`]pk_/i
const MADE_UP =
  /example|sample|your|dummy|placeholder|changeme|redacted|xxxx|\*\*\*|\.\.\.|[<{$…]|1234567890|abcdefghij|a1b2c3d4e5/i
const ADDRESS = /^[\w+]+:\/\/[^:@]*:([^@]*)@([^:/\s]*)/
// One reads files, and the other only lets comments switch rules off.
const NOT_FOR_TEXT = /-(gcp|filter-comments)$/

function looksRandom(value: string): boolean {
  const changes = value.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0
  return changes >= 4 && new Set(value).size >= 10
}

/** An address whose password is a plain word, or whose host is this machine or a container on it. */
function isForDevelopment(value: string): boolean {
  const [, password, host = ''] = ADDRESS.exec(value) ?? []
  if (password === undefined) return false
  const isLocal = /^(localhost|127\.0\.0\.1|host\.docker\.internal)$/.test(host)
  return isLocal || /^[a-z_-]*$|^[A-Z_]*$/.test(password) || (!host.includes('.') && !looksRandom(password))
}

/** Runs secretlint's rules directly, because its own runner is asynchronous and keeps a profile of every run. */
function bySecretlint(content: string): Secret[] {
  const found: Secret[] = []
  const context = {
    createTranslator: () => () => ({}),
    report: ({ range: [from, to] }: { range: [number, number] }) => found.push({ from, to }),
  }
  for (const rule of rules.filter(({ meta }) => !NOT_FOR_TEXT.test(meta.id))) {
    void rule.create(context as never, {}).file?.({ content, ext: '.md', filePath: 'guidance.md' } as never)
  }
  return found
}

export function secretsOf(text: string): Secret[] {
  const keys = [...text.matchAll(KEYS)]
    .filter(([key]) => /\d/.test(key) && /[A-Z]/.test(key))
    .map(({ index, 0: key }) => ({ from: index, to: index + key.length }))
  const assigned = [...text.matchAll(ASSIGNED)]
    .filter(([, name = '', value = '']) => looksRandom(value) && !NOT_SECRET.test(name + value.slice(0, 3)))
    .map(({ index, 0: whole, 2: value = '' }) => ({
      from: index + whole.length - value.length,
      to: index + whole.length,
    }))
  return [...bySecretlint(text), ...keys, ...assigned]
    .filter(({ from, to }) => {
      const start = text.slice(from, Math.min(to, from + 200))
      return !MADE_UP.test(start) && !isForDevelopment(start)
    })
    .sort((a, b) => a.from - b.from || b.to - a.to)
    .filter(({ from }, index, all) => from >= (all[index - 1]?.to ?? 0))
}

/** The credentials in a file, in order, less those that are plainly made up. */
export const secretsIn = perContents(({ text }) => secretsOf(text.slice(0, MAX_SCANNED_LENGTH)))

/** Enough to know it by, and no more. */
export function masked(secret: string): string {
  return `${/^-----[A-Z ]+-----|^[a-z+]+:\/\//.exec(secret)?.[0] ?? secret.slice(0, 4)}…`
}

const valuesIn = perContents(
  (file) => new Set(secretsIn(file).map(({ from, to }) => file.text.slice(from, Math.min(to, from + 2000)))),
)

/** Words that quote a file, with that file's credentials masked, and any others that show themselves. */
export function withoutSecrets(words: string, file?: SourceFile): string {
  // Nearly every sentence is without so long a word.
  if (!/:\/\/|[\w+=-]{16}/.test(words)) return words
  const own = secretsOf(words).map(({ from, to }) => words.slice(from, to))
  return [...own, ...(file ? valuesIn(file) : [])].reduce(
    (all, value) => all.replaceAll(value, () => masked(value)),
    words,
  )
}
