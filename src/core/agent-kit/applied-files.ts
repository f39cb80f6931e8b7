// Steps for an agent whose text is not known. It sends nothing: each file gets a verdict that says when it applies.
import { globMatcher, isTooComplex } from '../formats/glob'
import { isWithin, slashRelative } from '../disk/paths'
import type { SourceFile } from '../text/source-file'
import { realReadFile } from './guidance-steps'
import { perRun } from './per-run'
import type { Run, SourceDetails } from './run'
import type { Skill, Verdict } from './types'
import { listed, onRead } from './verdicts'

/** When a file applies. */
export interface Mode {
  verdict: Verdict
  patterns?: string[]
  /** What the model is told of it at the start, in place of its text. */
  summary?: string
}

export const always = (reason: string, label = 'always'): Mode => ({ verdict: { fate: 'sent', label, reason } })

export const byDescription = (summary: string, reason: string): Mode => ({
  verdict: listed(reason, 'by description'),
  summary,
})

export const byMention = (reason: string): Mode => ({ verdict: listed(reason, 'by @name') })

/** For the rule in `holder`, which speaks for `folder`. */
export function byPatterns(run: Run, holder: string, folder: string, patterns: string[]): Mode {
  const verdict = matchesRead(run, holder, folder, patterns)
    ? onRead(`${run.agentName} applies it once it has read the file, which matches its \`globs\`.`)
    : onRead(`${run.agentName} applies it once it works with a file that matches its \`globs\`.`, 'on a match')
  return { verdict, patterns }
}

/** By path, about what each file adds at the start. It is for counting tokens, and is never shown as the agent's text. */
export const roughTexts = perRun(() => new Map<string, string>())

const takenByRealPath = perRun(() => new Map<string, string>())

/** Gives a file its mode. One that several paths lead to counts once. `text` is what it adds if it applies at the start. */
export function apply(run: Run, file: SourceFile, mode: Mode, text: string, details?: SourceDetails): void {
  const { verdict, patterns, summary } = mode
  const first = takenByRealPath(run).get(file.realPath)
  const isSent = verdict.fate === 'sent' || verdict.fate === 'cut'
  if (first !== undefined && first !== file.path && isSent) {
    const reason = `It is the same file as ${run.show(first)}, so Foreword counts it once. ${run.agentName}’s docs do not say whether it is sent twice.`
    const label = `same file as ${run.place.show(first)}`
    return run.skip(file.path, { fate: 'duplicate', label, other: first, reason }, details)
  }
  run.skip(file.path, verdict, { patterns, ...details })
  const atStart = summary ?? (isSent ? text : undefined)
  if (first !== undefined || atStart === undefined) return
  takenByRealPath(run).set(file.realPath, file.path)
  roughTexts(run).set(file.path, atStart)
}

/** The first of the skills that are one file under one name, however many links lead to it. */
export function eachSkillOnce(run: Run, skills: readonly Skill[]): Skill[] {
  const seen = new Set<string>()
  return skills.filter(({ path = '', name, state }) => {
    const key = JSON.stringify([run.files.realPath(path) ?? path, name, state])
    return !seen.has(key) && seen.add(key)
  })
}

/**
 * Whether the file that is read matches the patterns of `holder`, which speaks for `folder`. The docs do not say where
 * the patterns of a subfolder start, so both that and the top of the project are tried.
 */
export function matchesRead(run: Run, holder: string, folder: string, patterns: readonly string[]): boolean {
  const file = realReadFile(run)
  if (file === undefined || !isWithin(run.path, folder, file)) return false
  if (patterns.some(isTooComplex)) run.warn(`A pattern in ${run.show(holder)} is too complex for Foreword to try.`)
  const matchesFrom = (base: string): boolean =>
    patterns.some((pattern) =>
      globMatcher(pattern)(pattern.includes('/') ? slashRelative(run.path, base, file) : run.path.basename(file)),
    )
  const fromTop = matchesFrom(run.place.project)
  if (folder === run.place.project || fromTop === matchesFrom(folder)) return fromTop
  run.warn(
    `${run.show(holder)} matches only if its patterns start from ${run.show(fromTop ? run.place.project : folder)}. ${run.agentName}’s docs do not say where they start.`,
  )
  return true
}
