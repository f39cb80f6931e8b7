// What can be done at one path to lead an agent from there to the source.
import { replacing, writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import { slashRelative } from '../disk/paths'
import type { Place } from '../disk/place'
import { isBlank, isMisencoded, linkTargetIn, plainTextOf } from '../findings/texts'
import { linkTo } from '../skills/actions'
import type { SourceFile } from '../text/source-file'
import type { Sharing } from './share'

/** An import intrudes less than a link, and leaving the path alone least. */
export interface Way {
  write?: Write
  importLine?: string
  intrusion: number
}

/** The first is always to leave it alone. */
export function waysAt(place: Place, at: string, { source, everyone, merged = [] }: Sharing): Way[] {
  const { files, path } = place
  const opened = files.open(at)
  const file = opened instanceof Failure ? undefined : opened
  const isMerged = merged.includes(at)
  if (file ? isMisencoded(file) && !isMerged : files.exists(at)) return [{ intrusion: 0 }]

  const relative = slashRelative(path, path.dirname(place.canonical(at)), source)
  const namesSource = (name: string | undefined): boolean => name?.replace(/^\.\//, '') === relative
  const isCopy = file !== undefined && (isMerged || isSameText(file, files.open(source)))
  const mayGiveWay = !file || isCopy || isBlank(file) || namesSource(linkTargetIn(file))
  // A file that only imports the source says nothing that a link would not.
  const isBridge = file !== undefined && namesSource(/^@(.*)$/.exec(plainTextOf(file))?.[1])

  const lines = new Set(everyone.flatMap(({ remedies }) => remedies?.importLine?.(relative) ?? []))
  const old = mayGiveWay ? replacing(files, at, ABSENT) : writingThrough(files, at, ABSENT)
  const canLink = (mayGiveWay || isBridge) && place.machine.platform !== 'win32'
  return [
    // A copy that stays will drift.
    { intrusion: isCopy ? 5 : 0 },
    ...[...lines].flatMap((line) => importing(old, line, mayGiveWay ? '' : editorText(old.before))),
    ...(canLink ? [{ write: linkTo(files, at, source), intrusion: 2 }] : []),
  ]
}

const isSameText = (file: SourceFile, other: SourceFile | Failure): boolean =>
  !(other instanceof Failure) && plainTextOf(file) === plainTextOf(other)

/** At the top if it can be. Front matter must stay first, and a byte-order mark hides an import from some agents. */
function importing(old: Write, importLine: string, kept: string): Way[] {
  if (kept.split('\n').includes(importLine)) return []
  const way = (text: string, intrusion: number): Way => ({
    write: { ...old, after: savedLike(kept === '' ? ABSENT : old.before, text) },
    importLine,
    intrusion,
  })
  if (kept === '') return [way(`${importLine}\n`, 1)]
  const atEnd = way(`${kept}${kept.endsWith('\n') ? '' : '\n'}\n${importLine}\n`, 1.5)
  return kept.startsWith('---') ? [atEnd] : [way(`${importLine}\n\n${kept}`, 1), atEnd]
}
