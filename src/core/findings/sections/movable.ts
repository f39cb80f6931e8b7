// Whether moving sections to linked pages could mend a cut. It is arithmetic on an audit, so every finding can ask.
import type { Source, Usage } from '../../agent-kit/types'
import { isIgnoredByGit } from '../../changes/moved-text'
import { entryAt } from '../../disk/links'
import { isWithin } from '../../disk/paths'
import { isUnwritable } from '../../disk/unwritable'
import { arrives, identityOf } from '../../preview/arrival'
import { personalFileTest } from '../../projects/trust'
import type { Visit } from '../../projects/visit'
import type { SourceFile } from '../../text/source-file'
import { number } from '../../text/words'
import type { Audit } from '../audit'
import { isLocalName, isMisencoded } from '../texts'
import type { Finding } from '../types'
import { holdsImport, pageFor, pagesFolderOf, pointerTo, shownTitle, whyNoPagesFolder, whyNothingToMove } from './pages'
import { isInside, sectionsOf, type Section } from './sections'

export type Cut = Pick<Finding, 'path' | 'agents'>
type Unit = Exclude<Usage['unit'], 'tokens'>

/** A section that may be proposed, and how much shorter its file is without it. */
export interface Candidate {
  file: SourceFile
  section: Section
  saves: Record<Unit, number>
  /** The line from which it moves, if its opening stays. */
  fromLine?: number
}

/** How much must leave some files for a cut one to fit. */
export interface Excess {
  amount: number
  unit: Unit
  /** Real paths, among them that of the file that is cut. */
  files: string[]
  cut: string
  /** The agent gets none of that file, so even a bare link in its place is a gain. */
  isLostWhole: boolean
}

export const sizeOf = (text: string): Record<Unit, number> => ({
  bytes: Buffer.byteLength(text),
  characters: [...text].length,
  lines: text.split('\n').length - 1,
})

const isCut = ({ fate, problem }: Source): boolean => fate === 'cut' || problem === 'over-limit'

/** The visits in which each of its agents loses some of the file. */
export function visitsCutting(audit: Audit, { path, agents }: Cut): Visit[][] {
  const uses = (audit.uses.get(path) ?? []).filter(({ source }) => isCut(source))
  return agents.map((id) => uses.filter(({ agent }) => agent === id).map(({ visit }) => visit))
}

/** Of one agent's visits, by the one that is least over its limits. The others are over for files further down. */
export function excessesIn(audit: Audit, visits: readonly Visit[], cut: string): Excess[] {
  const total = (excesses: Excess[]): number => excesses.reduce((sum, { amount }) => sum + amount, 0)
  const all = visits.map((visit) => excessesOf(audit, visit, cut)).filter(({ length }) => length > 0)
  return all.sort((a, b) => total(a) - total(b))[0] ?? []
}

function excessesOf(audit: Audit, { sources, limits }: Visit, cut: string): Excess[] {
  const own = sources.find((source) => identityOf(source) === cut && isCut(source))
  if (!own) return []
  const { path, cwd } = audit.top
  const isOurs = (source: Source): boolean =>
    audit.concerns(source) && ['sent', 'cut'].includes(source.fate) && isWithin(path, cwd, source.path)
  const sharing = [...new Set([...sources.filter(isOurs).map(identityOf), cut])]
  return limits.flatMap(({ path: at, used, max, unit }) => {
    // A file's own limit may count what it imports, which no move of its text would shorten.
    const isOwn = at === own.path && used <= (audit.open(cut)?.bytes.length ?? 0)
    if (used <= max || unit === 'tokens' || (at !== undefined && !isOwn)) return []
    return { amount: used - max, unit, files: isOwn ? [cut] : sharing, cut, isLostWhole: !arrives(own) }
  })
}

const known = new WeakMap<Audit, Map<string, Candidate[] | string>>()

/** A file's candidates, or why nothing may be moved out of it. */
function candidatesOrWhy(audit: Audit, real: string): Candidate[] | string {
  const byFile = known.get(audit) ?? new Map<string, Candidate[] | string>()
  known.set(audit, byFile)
  const file = audit.open(real)
  if (!file) return `${audit.show(real)} cannot be read.`
  const found = byFile.get(real) ?? obstacleIn(audit, file) ?? candidatesOf(audit, file)
  byFile.set(real, found)
  return found
}

export const isFreeToDivide = (audit: Audit, real: string): boolean => typeof candidatesOrWhy(audit, real) !== 'string'

function candidatesIn(audit: Audit, real: string): Candidate[] {
  const found = candidatesOrWhy(audit, real)
  return typeof found === 'string' ? [] : found
}

function obstacleIn(audit: Audit, file: SourceFile): string | undefined {
  const { top } = audit
  const shown = audit.show(file.realPath)
  if (audit.isPluginFile(file.realPath)) return `${shown} is part of a plugin.`
  if (isMisencoded(file)) return `${shown} is not saved as UTF-8.`
  if (!sectionsOf(file)) return `${shown} is too large for Foreword to divide.`
  if (sectionsOf(file)?.length === 0) return `${shown} has no headings.`
  const blocked = whyNoPagesFolder(top, file.realPath)
  if (blocked) return blocked
  const page = entryAt(top.files, top.path.join(pagesFolderOf(top, file.realPath), 'any-notes.md'))
  const locked = [file.realPath, page].find((at) => isUnwritable(top.files, at))
  if (locked) return `${locked === page ? audit.show(top.path.dirname(page)) : shown} is read-only.`
  if (audit.isPersonal) return undefined
  const outside = [file.realPath, page].filter((at) => !isWithin(top.path, top.realCwd, at))
  if (outside.length > 0 && outside.some(personalFileTest(top.machine)))
    return `It would write one of your personal files, which are not the project’s.`
  const [isKeptOut, isPageKeptOut] = [file.realPath, page].map((at) => isIgnoredByGit(top, at))
  const folder = audit.show(top.path.dirname(page))
  if (isPageKeptOut) return isKeptOut ? undefined : `They would go to ${folder}, which git ignores.`
  return isKeptOut || isLocalName(file.realPath) ? `${shown} is private, and ${folder} is not.` : undefined
}

function candidatesOf({ top }: Audit, file: SourceFile): Candidate[] {
  return (sectionsOf(file) ?? []).flatMap((section) => {
    if (section.isMandatory || section.isManaged || holdsImport(top, file, section)) return []
    if (whyNothingToMove(file, section)) return []
    const body = sizeOf(file.text.slice(section.bodyFrom, section.to))
    const link = sizeOf(pointerTo(top, file, section, pageFor(top, file, section)))
    const saves = {
      bytes: body.bytes - link.bytes,
      characters: body.characters - link.characters,
      lines: body.lines - link.lines,
    }
    return saves.bytes > 0 ? { file, section, saves } : []
  })
}

export const holds = (outer: Candidate, inner: Candidate): boolean =>
  outer.file.realPath === inner.file.realPath && isInside(inner.section, outer.section)

/** Those that lie in no other. Each file's must come together, and in its order. */
function outermost(candidates: readonly Candidate[]): Candidate[] {
  const outer: Candidate[] = []
  for (const each of candidates) {
    const last = outer.at(-1)
    if (!last || !holds(last, each)) outer.push(each)
  }
  return outer
}

/** What could be moved for it, and how much would still be over with all of that gone. */
export function meansOf(audit: Audit, excess: Excess, mayEmpty: boolean): { candidates: Candidate[]; short: number } {
  const isAllowed = ({ file, section }: Candidate): boolean =>
    !section.isWholeFile || (mayEmpty && excess.isLostWhole && file.realPath === excess.cut)
  const candidates = excess.files.flatMap((real) => candidatesIn(audit, real)).filter(isAllowed)
  const saved = outermost(candidates).reduce((sum, { saves }) => sum + saves[excess.unit], 0)
  return { candidates, short: excess.amount - saved }
}

/** Why the longest stretch of text that no candidate covers must stay. */
function largestStaying(audit: Audit, { files }: Excess, candidates: readonly Candidate[]): string {
  const stretches = files.flatMap((real) => {
    const file = audit.open(real)
    if (!file) return []
    const shown = audit.show(real)
    if (!isFreeToDivide(audit, real)) return { size: file.text.length, why: `${shown} cannot be divided` }
    const sections = sectionsOf(file) ?? []
    const moving = outermost(candidates.filter((each) => each.file.realPath === real)).map(({ section }) => section)
    const staying = sections.flatMap((section, index) => {
      if (moving.some((outer) => outer === section || isInside(section, outer))) return []
      const size = (sections[index + 1]?.from ?? file.text.length) - section.from
      return { size, why: `“${shownTitle(section, file)}” in ${shown} ${whyItStays(audit, file, section)}` }
    })
    return [{ size: sections[0]?.from ?? 0, why: `the start of ${shown} has no heading` }, ...staying]
  })
  return stretches.sort((a, b) => b.size - a.size)[0]?.why ?? 'nothing can be moved'
}

function whyItStays({ top }: Audit, file: SourceFile, section: Section): string {
  if (section.isWholeFile) return 'is the whole file'
  if (section.isMandatory) return 'has mandatory text'
  if (section.isManaged) return 'lies between a tool’s markers'
  return holdsImport(top, file, section) ? 'holds an import' : 'is no longer than a link to it'
}

/** Undefined if moving sections would mend it for some agent. */
export function whyNoMoveMends(audit: Audit, cut: Cut): string | undefined {
  const whys = visitsCutting(audit, cut).map((visits) => {
    const excesses = excessesIn(audit, visits, cut.path)
    if (excesses.length === 0) return 'The limit is not on the length of its own text.'
    const stuck = excesses.find((excess) => meansOf(audit, excess, true).short > 0)
    if (!stuck) return undefined
    const own = candidatesOrWhy(audit, cut.path)
    if (typeof own === 'string') return own
    const { short, candidates } = meansOf(audit, stuck, true)
    return `It would still be ${number(short)} ${stuck.unit} over, as ${largestStaying(audit, stuck, candidates)}.`
  })
  return whys.includes(undefined) ? undefined : whys[0]
}
