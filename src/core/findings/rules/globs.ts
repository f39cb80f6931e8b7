import type { TreeSearch } from '../../disk/disk'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { Look } from '../../preview/look'
import { code, list } from '../../text/words'
import type { Audit } from '../audit'
import type { Report } from '../types'

const EVERY_FILE: TreeSearch = { enters: (name) => name !== '.git' && name !== 'node_modules', wants: () => true }
const MAX_TRIED = 12

/** Scoped rules that no file of the project sets off. */
export function* deadGlobs(audit: Audit): Iterable<Report> {
  const { top } = audit
  for (const { path, kind } of audit.isPersonal ? [] : audit.guidance) {
    const waiting =
      kind === 'rule'
        ? audit
            .readersOf(top.files.realPath(path) ?? path)
            .filter(({ source }) => source.patterns?.length && source.fate !== 'sent')
        : []
    for (const { agent, look, source } of waiting) {
      const patterns = source.patterns ?? []
      if (patterns.some((pattern) => isTooComplex(pattern) || /^!|node_modules/.test(pattern))) continue
      const { found, complete } = top.files.disk.search(top.realCwd, EVERY_FILE)
      const candidates = mayMatch(found, patterns)
      // The agent's own matching has the last word, where it is known.
      const setsOff = (name: string): boolean =>
        look.agent.facts.evidence === 'docs' ||
        (new Look(look.agent, look.place, top.path.join(top.realCwd, name)).guidance.onRead?.segments ?? []).some(
          (each) => each.kind !== 'wrapper' && each.file.path === source.path,
        )
      if (!complete || candidates.length > MAX_TRIED || candidates.some(setsOff)) continue
      const text = audit.open(path)?.text ?? ''
      yield {
        id: 'never-arrives',
        agent,
        path,
        cause: 'glob',
        line: audit.open(path)?.lineAt(Math.max(0, text.indexOf(patterns[0] ?? ''))),
        title: () => 'A scoped rule matches no file',
        message: (who, s) =>
          `${who} never get${s} ${audit.show(path)}: no file of the project matches ${list(patterns.slice(0, 3).map(code), 'or')}.`,
        advice: 'Correct the pattern, or delete the rule.',
      }
    }
  }
}

/** The first few files that match by the most generous reading: at any depth, in any case, or as a folder. */
function mayMatch(found: readonly string[][], patterns: readonly string[]): string[] {
  const tests = patterns
    .map((pattern) => pattern.replace(/^(\.?\/|\*\*\/)+|\/$/g, ''))
    .flatMap((pattern) => [`**/${pattern}`, `**/${pattern}/**`])
    .map((pattern) => globMatcher(pattern, { nocase: true }))
  const names: string[] = []
  for (const parts of found) {
    const name = parts.join('/')
    if (tests.some((matches) => matches(name)) && names.push(name) > MAX_TRIED) break
  }
  return names
}
