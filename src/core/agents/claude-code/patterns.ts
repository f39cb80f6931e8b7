// The `paths` that make a rule or a skill wait for a matching file.
import ignore from 'ignore'
import type { Run } from '../../agent-kit/run'
import { isWithin, slashRelative } from '../../disk/paths'
import { isTooComplex, splitPatterns } from '../../formats/glob'
import { stringsIn } from '../../formats/json'
import { perContents, type SourceFile } from '../../text/source-file'
import { fieldsOf, frontMatterOf } from './front-matter'

const MAX_PATTERNS = 1000

export interface Scoping {
  patterns: string[]
  /** Why a `paths` key has no effect. */
  error?: string
  /** False if Foreword will not match some of the patterns. */
  isComplete: boolean
}

/** No patterns means that the file is not scoped. */
export const scopingOf = perContents((file): Scoping => {
  if (!frontMatterOf(file).header.includes('paths')) return { patterns: [], isComplete: true }
  const { fields, error } = fieldsOf(file)
  const written = stringsIn([fields.paths].flat()).flatMap(splitPatterns)
  const expanded = expandBraces(written)
  const patterns = (expanded ?? written).map((pattern) => pattern.replace(/\/\*\*$/, '')).filter(Boolean)
  if (patterns.every((pattern) => pattern === '**')) return { patterns: [], error, isComplete: true }
  return { patterns, isComplete: expanded !== undefined && !patterns.some(isTooComplex) }
})

/** Undefined if there would be too many. */
function expandBraces(patterns: readonly string[]): string[] | undefined {
  const done = new Set<string>()
  const waiting = [...patterns].reverse()
  for (let steps = 0, pattern; (pattern = waiting.pop()) !== undefined; steps++) {
    if (done.size + waiting.length >= MAX_PATTERNS || steps > 10 * MAX_PATTERNS) return undefined
    const group = isTooComplex(pattern) ? null : /\{([^{}]+)\}/.exec(pattern)
    if (!group) {
      // A repeat counts where it comes last, as it may follow a `!`.
      done.delete(pattern)
      done.add(pattern)
      continue
    }
    const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)]
    for (const choice of (group[1] ?? '').split(',').reverse()) waiting.push(before + choice.trim() + after)
  }
  return [...done]
}

const matcherOf = perContents((file) => {
  const usable = scopingOf(file).patterns.filter((pattern) => !isTooComplex(pattern))
  return ignore({ ignorecase: true, allowRelativePaths: true }).add(usable.slice(0, MAX_PATTERNS))
})

/** Patterns work as the lines of a `.gitignore` in `base` would, but ignore letter case. */
export function ruleMatches(run: Run, rule: SourceFile, base: string, readFile: string): boolean {
  if (!scopingOf(rule).isComplete) {
    run.warn(`The \`paths\` of ${run.show(rule.path)} are too many or too complex for Foreword to match them all.`)
  }
  return isWithin(run.path, base, readFile) && matcherOf(rule).ignores(slashRelative(run.path, base, readFile))
}
