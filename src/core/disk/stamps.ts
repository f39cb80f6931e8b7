// A stamp tells one state of a file from another.
import { createHash } from 'node:crypto'
import { perContents } from '../text/source-file'
import type { Contents } from './contents'

const hash = (bytes: Uint8Array): string => createHash('sha1').update(bytes).digest('base64url').slice(0, 16)

export const hashOf = perContents(({ bytes }) => hash(bytes))

export function stampOf(contents: Contents): string {
  return contents.kind === 'file' ? hash(contents.bytes) : contents.kind
}
