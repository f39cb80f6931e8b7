import { isKnown } from '../../agent-kit/agent'
import type { TreeSearch } from '../../disk/disk'
import { isGitIgnored } from '../../disk/git-ignore'
import type { Place } from '../../disk/place'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { AgentView } from '../../preview/agent-view'
import { identityOf } from '../../preview/arrival'
import { code, list } from '../../text/words'
import type { Audit, FileUse } from '../audit'
import type { Report } from '../types'

const EVERY_FILE: TreeSearch = { enters: (name) => name !== '.git' && name !== 'node_modules', wants: () => true }
const MAX_TRIED = 12

/** Scoped rules that no file of the project sets off. */
export function* deadGlobs(audit: Audit): Iterable<Report | undefined> {
  const views = new Map<string, AgentView>()
  let tree: ProjectFiles | undefined
  for (const rule of audit.isPersonal ? [] : audit.guidance.filter(({ kind }) => kind === 'rule')) {
    for (const use of audit.readersOf(identityOf(rule))) {
      const { patterns = [], fate } = use.source
      if (patterns.length === 0 || fate === 'sent' || patterns.some((each) => isBeyondKnowing(audit, each))) continue
      yield
      tree ??= new ProjectFiles(audit.top)
      if (!tree.isComplete) return
      const candidates = tree.mayMatch(patterns)
      if (candidates.length > MAX_TRIED || candidates.some((name) => setsOff(audit, views, use, name))) continue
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

/** The agent's own matching has the last word, where it is known. `views` has each agent's latest, for the next rule. */
function setsOff({ top }: Audit, views: Map<string, AgentView>, { visit, source }: FileUse, name: string): boolean {
  const { agent, cwd } = visit
  if (!isKnown(agent, 'glob-matching')) return true
  const latest = views.get(agent.id)
  const view = latest?.place.cwd === cwd ? latest : new AgentView(agent, top.at(cwd))
  views.set(agent.id, view)
  const readFile = top.path.join(top.realCwd, name)
  const answer = view.guidance.setsOffRule?.(readFile, source.path)
  if (answer !== undefined) return answer
  // The agent finds this rule only on a read.
  const { onRead } = new AgentView(agent, view.place, readFile).guidance
  return !!onRead?.segments.some((each) => each.kind !== 'wrapper' && each.file.path === source.path)
}

class ProjectFiles {
  readonly isComplete: boolean
  private readonly names: { name: string; lowerCase: string }[]
  private readonly matched = new Map<string, string[]>()

  constructor({ files, realCwd }: Place) {
    const { found, complete } = files.disk.search(realCwd, EVERY_FILE)
    this.isComplete = complete
    this.names = found.map((parts) => parts.join('/')).map((name) => ({ name, lowerCase: name.toLowerCase() }))
  }

  /** The first few files that match by the most generous reading: at any depth, in any case, or as a folder. */
  mayMatch(patterns: readonly string[]): string[] {
    const key = patterns.join('\0')
    const names = this.matched.get(key) ?? this.search(patterns)
    this.matched.set(key, names)
    return names
  }

  private search(patterns: readonly string[]): string[] {
    const tests = patterns
      .map((pattern) => pattern.replace(/^(\.?\/|\*\*\/)+|\/$/g, ''))
      .map((pattern) => ({
        needed: plainPartOf(pattern),
        matchers: [`**/${pattern}`, `**/${pattern}/**`].map((glob) => globMatcher(glob, { nocase: true })),
      }))
    const names: string[] = []
    for (const { name, lowerCase } of this.names) {
      const isMatch = tests.some(
        ({ needed, matchers }) => lowerCase.includes(needed) && matchers.some((matches) => matches(name)),
      )
      if (isMatch && names.push(name) > MAX_TRIED) break
    }
    return names
  }
}

/** Text in lower case that every match holds. Looking for it is far quicker than running the pattern. */
function plainPartOf(pattern: string): string {
  if (/[|\\"+]/.test(pattern)) return ''
  const parts = pattern.replace(/[[{(].*/s, '').match(/[\w.-]+/g) ?? []
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), '').toLowerCase()
}
