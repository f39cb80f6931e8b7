// The `skills` array of a settings file holds paths to search, and rules that turn skills off and on.
import type { Run } from '../../agent-kit/run'
import { slashRelative } from '../../disk/paths'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { code } from '../../text/words'

export interface RuleTarget {
  path: string
  /** The folder that rules are relative to. */
  base: string
  /** Whether the array's unprefixed patterns apply to it. */
  isListed: boolean
}

const MAX_GROUPS = 4

export const isRule = (entry: string): boolean => /^[!+-]/.test(entry)

export function isPath(entry: string): boolean {
  return !isRule(entry) && !/[*?]/.test(entry)
}

/** What a `+` or `-` rule may say to name a skill: the file's relative path, its absolute one, then its folder's. */
export function exactForms(run: Run, { path: file, base }: RuleTarget): string[] {
  const { path } = run
  const named = path.basename(file) === 'SKILL.md' ? [file, path.dirname(file)] : [file]
  return named.flatMap((at) => [slashRelative(path, base, at), at.replaceAll(path.sep, '/')])
}

/** The path that a `+` or `-` rule gives. */
export function formIn(run: Run, rule: string): string {
  return rule.slice(1).replaceAll(run.path.sep, '/').replace(/^\.\//, '')
}

/** `isFilter` is for a package's array, where every unprefixed entry is a pattern, and `[]` leaves nothing. */
export interface RuleOptions {
  key?: 'skills' | 'extensions'
  isFilter?: boolean
}

/** Gives a function that says why a skill is off, if it is. `file` is where the entries are written. */
export function skillRules(
  run: Run,
  file: string,
  entries: readonly string[],
  { key = 'skills', isFilter = false }: RuleOptions = {},
): (target: RuleTarget) => string | undefined {
  const where = isFilter ? `the package’s ${code(key)} in ${run.show(file)}` : `${code(key)} in ${run.show(file)}`
  if (isFilter && entries.length === 0) return () => `The empty list for ${where} turns it off.`
  const slashed = (text: string): string => text.replaceAll(run.path.sep, '/')
  const exact = (sign: string): Map<string, string> =>
    new Map(entries.filter((entry) => entry[0] === sign).map((entry) => [formIn(run, entry), entry]))
  function matcher(glob: string): (form: string) => boolean {
    // A group that repeats, or many groups, can backtrack without bound.
    if (isTooComplex(glob) || /[+*]\(/.test(glob) || glob.split('(').length > MAX_GROUPS + 1) {
      run.warn(`A pattern in ${run.show(file)} is too complex for Foreword to apply.`)
      return () => false
    }
    // pi drops a leading `./` from exact paths only.
    return slashed(glob).startsWith('./') ? () => false : globMatcher(slashed(glob), { dot: false, noextglob: false })
  }
  const [forcedOn, forcedOff] = [exact('+'), exact('-')]
  const excludes = entries.flatMap((entry) => (entry[0] === '!' ? { entry, matches: matcher(entry.slice(1)) } : []))
  const includes = entries.filter((entry) => !isRule(entry) && (isFilter || !isPath(entry))).map(matcher)

  return (target) => {
    const paths = exactForms(run, target)
    const forms = [...paths, ...paths.map((at) => at.slice(at.lastIndexOf('/') + 1))]
    const turnsOff = (entry: string): string => `${code(entry)} under ${where} turns it off.`
    const off = paths.map((at) => forcedOff.get(at)).find(Boolean)
    if (off) return turnsOff(off)
    if (paths.some((at) => forcedOn.has(at))) return undefined
    const exclude = excludes.find(({ matches }) => forms.some(matches))
    if (exclude) return turnsOff(exclude.entry)
    if (!target.isListed || includes.length === 0 || includes.some((matches) => forms.some(matches))) return undefined
    return `The patterns under ${where} limit ${isFilter ? 'what it gives' : 'the paths listed there'}, and none matches it.`
  }
}
