import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import { perContents } from '../text/source-file'
import { MAX_SCANNED_LENGTH } from './texts'

export interface Secret {
  from: number
  to: number
}

// Shapes that secretlint knows only at one exact length, or not at all.
const KEYS =
  /(?<![\w-])(?:sk-[\w-]{32,300}|[sr]k_live_\w{20,200}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}|xox[abprs]-\d[\w-]{15,200})(?![\w-])/g
const ASSIGNED = /(?<=(?:key|secret|token|passw(?:or)?d)["'`]?[ \t]?[:=][ \t]?["'`]?|Bearer )[\w+/.=-]{20,2000}/gi
const MADE_UP =
  /example|sample|your|dummy|placeholder|changeme|redacted|xxxx|\*\*\*|\.\.\.|[<{$]|:(password|pass|secret|postgres)@|@(localhost|127\.0\.0\.1)/i
// One reads files, and the other only lets comments switch rules off.
const NOT_FOR_TEXT = /-(gcp|filter-comments)$/

function looksRandom(value: string): boolean {
  const changes = value.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0
  return changes >= 4 && new Set(value).size >= 10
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

/** The credentials in a file, in order, less those that are plainly made up. */
export const secretsIn = perContents((file): Secret[] => {
  const text = file.text.slice(0, MAX_SCANNED_LENGTH)
  const matching = (pattern: RegExp, counts: (value: string) => boolean): Secret[] =>
    [...text.matchAll(pattern)]
      .filter(([value]) => counts(value))
      .map(({ index, 0: value }) => ({ from: index, to: index + value.length }))
  const all = [
    ...bySecretlint(text),
    ...matching(KEYS, (key) => /\d/.test(key) && /[A-Z]/.test(key)),
    ...matching(ASSIGNED, looksRandom),
  ]
  return all
    .filter(({ from, to }) => !MADE_UP.test(text.slice(from, Math.min(to, from + 200))))
    .sort((a, b) => a.from - b.from)
})

/** Enough to know it by, and no more. */
export function masked(secret: string): string {
  return `${secret.startsWith('-----') ? secret.slice(0, secret.indexOf('-----', 5) + 5) : secret.slice(0, 4)}…`
}
