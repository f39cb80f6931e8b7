import type { Contents } from '../../../core'
import type { Form } from '../../../shared/editor'

export function formOf(contents: Contents): Form | undefined {
  if (contents.kind !== 'file') return undefined
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(contents.bytes)
  const countOf = (end: string): number => text.split(end).length - 1
  return { hasMark: text.startsWith('\uFEFF'), isCrlf: countOf('\r\n') * 2 > countOf('\n') }
}

/** The smallest file of that form, to stand for one that is gone. */
export function sampleOf({ hasMark, isCrlf }: Form): Contents {
  return { kind: 'file', bytes: new TextEncoder().encode(`${hasMark ? '\uFEFF' : ''}${isCrlf ? '\r\n' : '\n'}`) }
}
