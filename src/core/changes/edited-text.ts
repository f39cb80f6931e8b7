// The editor works on text with plain line feeds and no byte-order mark. This goes there and back.
import { diffArrays } from 'diff'
import type { Contents } from '../disk/contents'
import { decodeUtf8 } from '../text/source-file'

export function editorText(contents: Contents): string {
  return contents.kind === 'file' ? new TextDecoder().decode(contents.bytes).replaceAll('\r\n', '\n') : ''
}

/** The editor's text as a file like the original: the same byte-order mark, and each kept line with its own line end. */
export function savedLike(original: Contents, text: string): Contents {
  if (original.kind === 'file' && editorText(original) === text) return original
  const old = original.kind === 'file' ? decodeUtf8(original.bytes) : ''
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : ''
  const bytes = new TextEncoder().encode(mark + withLineEnds(old.slice(mark.length), text))
  return original.kind === 'file' ? { ...original, bytes } : { kind: 'file', bytes }
}

function withLineEnds(old: string, text: string): string {
  if (!old.includes('\r\n')) return text
  const oldLines = old.split(/(?<=\n)/)
  const plainEnds = oldLines.filter((line) => line.endsWith('\n') && !line.endsWith('\r\n')).length
  const usual = (lines: string): string => (plainEnds * 2 > oldLines.length ? lines : lines.replaceAll('\n', '\r\n'))
  const plainLines = oldLines.map((line) => line.replace('\r\n', '\n'))
  const changes = plainEnds > 0 && diffArrays(plainLines, text.split(/(?<=\n)/), { timeout: 1000 })
  if (!changes) return usual(text)
  let at = 0
  return changes
    .map(({ added, removed, value }) => {
      if (added) return usual(value.join(''))
      at += value.length
      return removed ? '' : oldLines.slice(at - value.length, at).join('')
    })
    .join('')
}

/** Where an offset into a file's text lies in the editor's. */
export function editorOffset(fileText: string, offset: number): number {
  return fileText.slice(0, offset).replace(/^\uFEFF|\r(?=\n)/g, '').length
}
