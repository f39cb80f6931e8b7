import { isKnown } from '../../agent-kit/agent'
import type { TreeSearch } from '../../disk/disk'
import { isGitIgnored } from '../../disk/git-ignore'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { AgentView } from '../../preview/agent-view'
import { identityOf } from '../../preview/arrival'
import { code, list } from '../../text/words'
import type { Audit, FileUse } from '../audit'
import type { Report } from '../types'

const EVERY_FILE: TreeSearch = { enters: (name) => name !== '.git' && name !== 'node_modules', wants: () => true }
const MAX_TRIED = 12

/** Scoped rules that no file of the project sets off. */
export function* deadGlobs(audit: Audit): Iterable<Report> {
  for (const rule of audit.isPersonal ? [] : audit.guidance.filter(({ kind }) => kind === 'rule')) {
    for (const use of audit.readersOf(identityOf(rule))) {
      const { patterns = [], fate } = use.source
      if (patterns.length === 0 || fate === 'sent' || patterns.some((each) => isBeyondKnowing(audit, each))) continue
      const { found, complete } = audit.top.files.disk.search(audit.top.realCwd, EVERY_FILE)
      const candidates = mayMatch(found, patterns)
      if (!complete || candidates.length > MAX_TRIED || candidates.some((name) => setsOff(audit, use, name))) continue
      const file = audit.open(rule.path)
      const named = list(patterns.slice(0, 3).map(code), 'or')
      yield {
        id: 'never-arrives',
        agent: use.agent,
        path: rule.path,
        cause: 'glob',
        line: file?.lineAt(Math.max(0, file.text.indexOf(patterns[0] ?? ''))),
        title: () => 'A scoped rule matches no file',
        message: (who, s) =>
          candidates.length === 0
            ? `${who} never get${s} ${audit.show(rule.path)}: no file of the project matches ${named}.`
            : `${who} never get${s} ${audit.show(rule.path)}, because ${s ? 'it does' : 'they do'} not take ${named} to match ${code(candidates[0] ?? '')} or any other file.`,
        advice: 'Correct the pattern, or delete the rule.',
      }
    }
  }
}

/** Among these are patterns for files that git ignores, which may only be missing from this checkout. */
function isBeyondKnowing({ top }: Audit, pattern: string): boolean {
  if (isTooComplex(pattern) || /^!|node_modules/.test(pattern)) return true
  return isGitIgnored(top, top.path.join(top.realCwd, pattern.replace(/\*+|\.\./g, 'x')))
}

/** The agent's own matching has the last word, where it is known. */
function setsOff({ top }: Audit, { view, source }: FileUse, name: string): boolean {
  if (!isKnown(view.agent, 'glob-matching')) return true
  const { onRead } = new AgentView(view.agent, view.place, top.path.join(top.realCwd, name)).guidance
  return !!onRead?.segments.some((each) => each.kind !== 'wrapper' && each.file.path === source.path)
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
