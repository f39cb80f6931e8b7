// The parts of a file that are dismissed one at a time, so that a new one is still reported.
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { outlineOf } from '../formats/markdown'
import { parsedPart } from '../formats/markdown-limits'
import { perContents, type SourceFile } from '../text/source-file'
import { dismissalKey } from './config'
import { CARRIERS } from './hidden-characters'
import { isMarker } from './marker-comments'
import { fingerprintOf } from './masks'
import { secretsIn } from './secrets'
import { isMisencoded } from './texts'

const MAX_IN_FILE = 20

export interface Part {
  from: number
  to: number
  fingerprint: string
}

type Range = Omit<Part, 'fingerprint'>

/** The last one stands for all past the limit, so that dismissing the first cannot hide a later one. */
function partsOf(ranges: readonly Range[], textOf: (range: Range) => string): Part[] {
  return ranges.slice(0, MAX_IN_FILE).map((range, index) => {
    const covered = index === MAX_IN_FILE - 1 ? ranges.slice(index) : [range]
    return { ...range, fingerprint: fingerprintOf(covered.map(textOf).join('\n')) }
  })
}

export const credentialsIn = perContents((file) =>
  partsOf(secretsIn(file), ({ from, to }) => file.text.slice(from, to)),
)

export const invisiblesIn = perContents((file): Part[] => {
  const ranges: Range[] = []
  for (const { index, 0: hidden, 1: flag } of isMisencoded(file) ? [] : file.text.matchAll(CARRIERS))
    if (!flag) ranges.push({ from: index, to: index + hidden.length })
  // One override of direction is like any other, and is told by the words that it turns round.
  return partsOf(ranges, ({ from, to }) =>
    to - from === 1 ? file.text.slice(from, from + 40).replace(/[\r\n][^]*/, '') : file.text.slice(from, to),
  )
})

/** A file's comments make one finding, and so share a fingerprint. Tools' markers are left out. */
export const commentsIn = perContents(({ text }): Part[] => {
  const outline = text.includes('<!--') ? outlineOf(parsedPart(text)) : 'too-deep'
  const ranges = (typeof outline === 'string' ? [] : outline.html).flatMap(({ from, to }) => {
    const start = text.slice(from, to).indexOf('<!--')
    return start < 0 ? [] : { from: from + start, to }
  })
  if (ranges.length === 0) return []
  const fingerprint = fingerprintOf(ranges.map(({ from, to }) => text.slice(from, to).trim()).join('\n'))
  const spoken = ranges.flatMap(({ from, to }) => {
    const comment = [...text.slice(from, to).matchAll(/<!--([^]*?)(?:-->|$)/g)].find(
      ([, words = '']) => !isMarker(words),
    )
    return comment ? { from: from + comment.index, to, fingerprint } : []
  })
  return spoken.slice(0, MAX_IN_FILE)
})

const WHOLE_FILE_KEY = /^(secret|hidden-text) (.+)$/s

/** Earlier versions dismissed all that a file would ever hold. This narrows such a key to what the file holds now. */
export function narrowedDismissal(files: Files, key: string): string[] {
  const [, id, path] = WHOLE_FILE_KEY.exec(key) ?? []
  if (path === undefined) return [key]
  const file = files.open(path)
  // With its folder gone too, it may be on a disk that is not there just now.
  if (file instanceof Failure) return file.code === 'missing' && files.exists(files.path.dirname(path)) ? [] : [key]
  return keysIn(file, id === 'secret' ? id : 'hidden-text', path)
}

function keysIn(file: SourceFile, id: 'secret' | 'hidden-text', path: string): string[] {
  const parts = id === 'secret' ? credentialsIn(file) : [...invisiblesIn(file), ...commentsIn(file)]
  return parts.map(({ fingerprint }) => dismissalKey({ id, path, fingerprint }))
}
