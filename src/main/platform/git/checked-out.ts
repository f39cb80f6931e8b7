// The bytes that a file of a revision would have in this checkout.
import { createHash } from 'node:crypto'
import path from 'node:path'
import { Failure, type Disk } from '../../../core'
import { Blobs } from './blobs'
import { objectOf, type Listing } from './listings'
import type { Git } from './run'

// Git is slow to start. Once this many files have differed, it is asked about those like them in the same run.
const MAX_ASKED_SINGLY = 4

/** Attributes by which git rewrites a file in a way that Foreword does not follow. */
const REWRITING = ['filter', 'working-tree-encoding', 'ident']

export class CheckedOut {
  /** The files that were taken as they are on the disk, because only a filter could make sense of git's copy. */
  readonly filtered = new Set<string>()
  private readonly settings: Map<string, string>
  private readonly attributes = new Map<string, Map<string, string>>()
  private readonly blobs: Blobs
  private differing = 0
  private readonly known = new Map<string, Uint8Array | Failure>()

  constructor(
    private readonly git: Git,
    private readonly disk: Disk,
  ) {
    this.blobs = new Blobs(git)
    const { output } = git.attempt(['config', '-z', '--get-regexp', '^core\\.(autocrlf|eol|symlinks|filemode)$'])
    const entries = output.toString().toLowerCase().split('\0')
    this.settings = new Map(entries.map((entry) => entry.split('\n')).map(([key = '', value = 'true']) => [key, value]))
  }

  /** Whether links and run bits reach the disk. Without them, a link is a file that holds its target. */
  keeps(what: 'symlinks' | 'filemode'): boolean {
    return !isOff(this.settings.get(`core.${what}`) ?? 'true')
  }

  /** `isOnDisk` says that a regular file lies at this path now. */
  bytes(revision: Listing, relative: string, isOnDisk: boolean): Uint8Array | Failure {
    const object = objectOf(revision.at(relative) ?? '')
    const key = `${object} ${relative}`
    const bytes = this.known.get(key) ?? this.read(revision, relative, object, isOnDisk)
    this.known.set(key, bytes)
    return bytes
  }

  /** `onDisk` is the target of the link that lies at its path now. */
  linkTarget(object: string, onDisk: string | undefined): string | Failure {
    if (onDisk !== undefined && isObject(Buffer.from(onDisk), object)) return onDisk
    const stored = this.blobs.read(object)
    return stored instanceof Failure ? stored : stored.toString().replaceAll('/', path.sep)
  }

  private read(revision: Listing, relative: string, object: string, isOnDisk: boolean): Uint8Array | Failure {
    const found = isOnDisk ? this.disk.bytes(path.join(this.git.folder, relative)) : undefined
    const real = found instanceof Failure ? undefined : found
    // Most files are unchanged, and a hash is far quicker than starting git.
    if (real && isObject(real, object)) return real

    const alike = (): [string, string][] => (this.differing > MAX_ASKED_SINGLY ? revision.filesLike(relative) : [])
    this.differing++
    const attributes = this.attributesOf(relative, () => alike().map(([at]) => at))
    if (real && REWRITING.some((name) => !['unspecified', 'unset'].includes(attributes.get(name) ?? 'unset'))) {
      this.filtered.add(relative)
      return real
    }
    const lineEnd = this.lineEndFor(attributes)
    if (real && lineEnd && isObject(withLineEnds(real, '\n'), object)) return real
    const stored = this.blobs.read(object, () => alike().map(([, item]) => objectOf(item)))
    if (stored instanceof Failure || !lineEnd || stored.includes(0) || stored.includes('\r')) return stored
    // Git takes either line end for the same file, so the one on the disk is no part of the change.
    const isCrlf = real?.includes(10) ? real[real.indexOf(10) - 1] === 13 : lineEnd === '\r\n'
    return isCrlf ? withLineEnds(stored, '\r\n') : stored
  }

  private attributesOf(relative: string, likely: () => string[]): ReadonlyMap<string, string> {
    if (!this.attributes.has(relative)) {
      const paths = [relative, ...likely()].map((each) => `${each}\0`).join('')
      const output = this.git.output(['check-attr', '-z', '--stdin', 'text', 'eol', ...REWRITING], paths)
      for (const [, at = '', name = '', value = ''] of output.toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g))
        this.attributes.set(at, (this.attributes.get(at) ?? new Map<string, string>()).set(name, value))
    }
    return this.attributes.get(relative) ?? new Map<string, string>()
  }

  /** What a checkout writes, for a file whose line ends git converts. */
  private lineEndFor(attributes: ReadonlyMap<string, string>): '\n' | '\r\n' | undefined {
    const [text, eol, autocrlf = 'false'] = [
      attributes.get('text'),
      attributes.get('eol'),
      this.settings.get('core.autocrlf'),
    ]
    if (text === 'unset') return undefined
    if (eol === 'crlf' || eol === 'lf') return eol === 'crlf' ? '\r\n' : '\n'
    if (!isOff(autocrlf)) return autocrlf === 'input' ? '\n' : '\r\n'
    if (text === 'unspecified') return undefined
    const usual = this.settings.get('core.eol') ?? 'native'
    return usual === 'crlf' || (usual === 'native' && process.platform === 'win32') ? '\r\n' : '\n'
  }
}

const isOff = (value: string): boolean => ['false', 'no', 'off', '0', ''].includes(value)

function isObject(bytes: Uint8Array, object: string): boolean {
  const hash = createHash(object.length === 64 ? 'sha256' : 'sha1')
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === object
}

function withLineEnds(bytes: Uint8Array, end: string): Buffer {
  return Buffer.from(Buffer.from(bytes).toString('latin1').replace(/\r?\n/g, end), 'latin1')
}
