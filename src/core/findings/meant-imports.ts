// The `@path` words of an audit's files that name a file, and what may be done about them.
import { groupBy } from '../base/group-by'
import { isIgnoredByGit } from '../changes/moved-text'
import { isWithin } from '../disk/paths'
import type { Place } from '../disk/place'
import { meantImports, type MeantImport } from '../preview/mentions'
import { perContents, type SourceFile } from '../text/source-file'
import type { Audit } from './audit'
import { isMisencoded } from './texts'

export const PROSE_FILE = /\.(md[cx]?|markdown|txt)$/i

export interface Meant extends MeantImport {
  /** The real path of the file that it names. */
  target: string
}

/** By the real path of the importer, in the order of its lines. `paths` should have the links that lead to them too. */
export function meantIn(place: Place, paths: readonly string[]): ReadonlyMap<string, Meant[]> {
  const all = [...meantImports(place, paths)].flatMap(([target, each]) => each.map((one) => ({ ...one, target })))
  const distinct = new Map(all.map((each) => [`${each.importer}\0${each.line}\0${each.text}`, each]))
  return groupBy(
    [...distinct.values()].sort((a, b) => a.line - b.line),
    ({ importer }) => importer,
  )
}

export function pathsTo(audit: Audit, real: string): string[] {
  return [...new Set(audit.uses.get(real)?.map(({ source }) => source.path))]
}

const known = new WeakMap<Audit, ReadonlyMap<string, Meant[]>>()

export function meantInAudit(audit: Audit): ReadonlyMap<string, Meant[]> {
  const importers = (): string[] =>
    audit.arrivingFiles().flatMap(({ text, realPath }) => (text.includes('@') ? pathsTo(audit, realPath) : []))
  const meant = known.get(audit) ?? meantIn(audit.top, importers())
  known.set(audit, meant)
  return meant
}

const rawLinesOf = perContents(({ text }) => text.split('\n'))

export const lineOf = (file: SourceFile, line: number): string => rawLinesOf(file)[line - 1] ?? ''

/** It has a line or an item of a list to itself, and is no part of a sentence. */
export function standsAlone(file: SourceFile, { line, text }: { line: number; text: string }): boolean {
  return (
    lineOf(file, line)
      .trim()
      .replace(/^(?:[-*+]|\d+\.) +/, '') === text
  )
}

/** Inlining must not bring a private file's text into a file that others get. */
export function whyNotInlined(audit: Audit, importer: string, target: string): string | undefined {
  const { top } = audit
  const [file, shown] = [audit.open(target), audit.show(target)]
  if (!file || !PROSE_FILE.test(target) || isMisencoded(file))
    return 'Foreword inlines only Markdown and plain text in UTF-8.'
  if (audit.isPersonal) return undefined
  if (!isWithin(top.path, top.realCwd, target))
    return `Foreword does not inline ${shown}: it lies outside the project, and may be private.`
  const isPrivate = isIgnoredByGit(top, target) && !isIgnoredByGit(top, importer)
  return isPrivate ? `Foreword does not inline ${shown}: git ignores it, so it may be private.` : undefined
}
