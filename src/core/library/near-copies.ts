// Sections that several projects have in nearly the same words, and that nothing keeps in step.
import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { editorText } from '../changes/edited-text'
import { Failure } from '../disk/disk'
import { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { pathOf, type Machine } from '../disk/place'
import { withSecretsMasked } from '../findings/masks'
import { withoutSecrets } from '../findings/secrets'
import { isLocalName, isMisencoded, liesIn, linesOf } from '../findings/texts'
import { plainTitle } from '../fixes/add-section'
import type { SourceFile } from '../text/source-file'
import { freeSectionsOf } from './adopt'
import { whyNoName } from './folder'
import { asFile, hashOf, tidied } from './markers'
import type { Holder } from './types'

/** Under one heading, half of the lines in common is no accident. */
const LEAST_SHARE = 0.5
const MIN_LENGTH = 20
/** A line that more versions than this have, such as a fence, says nothing of which one a text is like. */
const MAX_VERSIONS_OF_LINE = 20

export interface NearCopy {
  project: string
  path: string
  line: number
  /** Tells this text from any other. */
  stamp: string
  /** Credentials are masked. */
  text: string
}

export interface NearCopies {
  title: string
  /** A name to offer for it in the library. */
  name: string
  /** The most common text first. */
  copies: NearCopy[]
  projects: number
  /** How many different texts there are among them. */
  versions: number
}

type Found = NearCopy & { title: string; body: SourceFile; from: number; to: number }

/** Those in the most projects first. */
export function* nearCopies(machine: Machine, holders: readonly Holder[]): Task<NearCopies[]> {
  const files = new Files(machine.disk, pathOf(machine))
  const found: Found[] = []
  const seen = new Set<string>()
  // A project inside another has the longer path, and so gets its own files.
  const projects = [...holders].sort((a, b) => (b.project?.length ?? 0) - (a.project?.length ?? 0))
  for (const [done, { project, paths }] of projects.entries()) {
    yield { what: 'Comparing sections', done, total: holders.length }
    if (project === undefined) continue
    for (const file of paths.map((at) => files.open(at))) {
      if (file instanceof Failure || isMisencoded(file) || isLocalName(file.path) || seen.has(file.realPath)) continue
      if (!isWithin(files.path, files.realPathSoFar(project), file.realPath)) continue
      seen.add(file.realPath)
      const whole = editorText({ kind: 'file', bytes: file.bytes })
      for (const { title, line, from, bodyFrom, to } of freeSectionsOf(whole)) {
        const [text, body] = [tidied(whole.slice(from, to)), whole.slice(bodyFrom, to)]
        if (body.trim().length >= MIN_LENGTH)
          found.push({
            project,
            path: file.realPath,
            line,
            stamp: hashOf(text),
            text,
            title,
            body: asFile(body),
            from,
            to,
          })
      }
    }
  }

  const groups: Found[][] = []
  for (const titled of groupBy(found, ({ title }) => plainTitle(title)).values()) {
    for (const group of alikeAmong(titled)) if (projectsIn(group) > 1) groups.push(group)
    yield
  }
  return outermost(groups)
    .map(described)
    .sort((a, b) => b.projects - a.projects || (a.title < b.title ? -1 : 1))
}

const projectsIn = (group: readonly Found[]): number => new Set(group.map(({ project }) => project)).size

/** Each group begins with its most common text, which all the others are like. */
function alikeAmong(titled: readonly Found[]): Found[][] {
  const groups: [Found, ...Found[]][] = []
  const byLine = new Map<string, typeof groups>()
  for (const same of [...groupBy(titled, ({ stamp }) => stamp).values()].sort((a, b) => b.length - a.length)) {
    const { body } = same[0]
    const lines = [...new Set(linesOf(body))]
    const near = [...new Set(lines.flatMap((line) => byLine.get(line) ?? []))].find(
      ([first]) => liesIn(body, first.body, LEAST_SHARE) && liesIn(first.body, body, LEAST_SHARE),
    )
    if (near) near.push(...same)
    else {
      groups.push(same)
      for (const line of lines) byLine.set(line, [...(byLine.get(line) ?? []), same].slice(0, MAX_VERSIONS_OF_LINE))
    }
  }
  return groups
}

/** Without those that only repeat a part of another group. */
function outermost(groups: readonly Found[][]): Found[][] {
  const byFile = groupBy(groups.flat(), ({ path }) => path)
  const isInner = (inner: Found): boolean =>
    byFile.get(inner.path)?.some(({ from, to }) => from < inner.from && to >= inner.to) ?? false
  return groups.filter((group) => !group.every(isInner))
}

function described(group: Found[]): NearCopies {
  const title = withoutSecrets(group[0]?.title ?? '')
  const stem = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-').slice(0, 30).replace(/-$/, '')
  return {
    title,
    name: whyNoName(stem) || stem === 'personal' ? `${stem || 'shared'}-rules` : stem,
    copies: group.map(({ project, path, line, stamp, text }) => ({
      project,
      path,
      line,
      stamp,
      text: withSecretsMasked(text),
    })),
    projects: projectsIn(group),
    versions: new Set(group.map(({ stamp }) => stamp)).size,
  }
}
