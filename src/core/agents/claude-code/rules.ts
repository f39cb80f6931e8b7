import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead, onRead } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import { code, list } from '../../text/words'
import { whyOutOfScope } from './imports'
import type { Entry, Kind, Loader } from './loader'
import { scopingOf } from './patterns'
import { settingsOf } from './settings'

const RULE = { role: 'rule' } as const
const WRONG_ENDING = notRead('name not read', 'Claude Code takes only rules whose names end in `.md`, in lower case.')

export interface ScopedRule {
  entry: Entry
  /** The folder that its patterns start from. */
  base: string
}

export interface Rules {
  unscoped: Entry[]
  scoped: ScopedRule[]
}

/** The rules of a folder with their imports, each judged by its own front matter. */
export function loadRules(loader: Loader, folder: string, kind: Kind, base: string): Rules {
  const { run } = loader
  const rules: Rules = { unscoped: [], scoped: [] }
  const paths = ruleFilesIn(run, folder)
  if (paths.length > 1) run.assume('Rules come in the order that this disk lists them. Another machine may differ.')
  for (const entry of paths.flatMap((at) => loadRule(loader, at, kind, base))) {
    const { patterns, error } = scopingOf(entry.file)
    if (error) {
      const because = `Its \`paths\` have no effect, because its front matter does not parse: ${error}.`
      run.read(entry.file.path, { because })
    }
    if (patterns.length === 0) rules.unscoped.push(entry)
    else {
      rules.scoped.push({ entry, base })
      run.skip(entry.file.path, waiting(run, patterns, base), { ...RULE, patterns })
    }
  }
  return rules
}

export function ruleFilesIn(run: Run, folder: string): string[] {
  return walkFolder(run, folder, { order: 'unsorted' }).flatMap(({ path: at }) => {
    if (at.endsWith('.md')) return at
    if (/\.(md[cx]?|markdown|txt)$/i.test(at)) run.skip(at, WRONG_ENDING, RULE)
    return []
  })
}

function loadRule(loader: Loader, at: string, kind: Kind, base: string): Entry[] {
  const { run } = loader
  const { path, files } = run
  const real = files.realPath(at)
  if (real === undefined) return loader.load(at, kind, RULE)
  if (loader.isRepeat(at, RULE)) return []

  const settings = settingsOf(run)
  const isLinked = real !== path.join(files.realPath(base) ?? base, path.relative(base, at))
  const refusal =
    settings.allOff ??
    settings.exclusionOf(real) ??
    (isLinked ? whyOutOfScope(run, real, loader.reachOf(kind)) : undefined)
  if (!refusal)
    return loader.load(at, kind, RULE).map((entry, index) => (index > 0 ? entry : { ...entry, shown: real }))
  run.skip(at, refusal, RULE)
  return []
}

function waiting(run: Run, patterns: readonly string[], base: string): Verdict {
  if (patterns.every((pattern) => pattern.startsWith('./')))
    return onRead(
      'Claude Code never attaches it: a pattern that starts with `./` matches nothing. Remove that prefix.',
      'never matches',
    )
  const named = patterns.length > 5 ? 'its `paths`' : list(patterns.map(code), 'or')
  return onRead(`Claude Code attaches it once it reads a file that matches ${named}, counted from ${run.show(base)}.`)
}
