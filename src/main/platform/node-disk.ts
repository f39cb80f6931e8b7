import fs from 'node:fs'
import path from 'node:path'
import {
  Failure,
  MAX_FILE_BYTES,
  searchTree,
  type Disk,
  type Entry,
  type EntryKind,
  type FailureCode,
} from '../../core'
import { storedName } from './stored-name'

const CODES: Record<string, FailureCode> = {
  ENOENT: 'missing',
  ENAMETOOLONG: 'missing',
  ERR_INVALID_ARG_VALUE: 'missing',
  ENOTDIR: 'not-a-folder',
  ELOOP: 'link-loop',
  EACCES: 'denied',
  EPERM: 'denied',
  EISDIR: 'folder',
}
const MISSING = new Failure('missing')

function attempt<T>(action: () => T): T | Failure {
  try {
    return action()
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    const known = CODES[code]
    return known ? new Failure(known) : new Failure('failed', code || message)
  }
}

function kindOf(entry: fs.Dirent | fs.Stats | fs.BigIntStats): EntryKind {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  return entry.isSymbolicLink() ? 'link' : 'special'
}

/** Windows lists every reparse point as a link, and each file and folder in OneDrive is one. */
function entryIn(folder: string, listed: fs.Dirent): Entry {
  const { name } = listed
  const kind = kindOf(listed)
  if (kind !== 'link' || process.platform !== 'win32') return { name, kind }
  const own = attempt(() => kindOf(fs.lstatSync(path.join(folder, name))))
  return { name, kind: own instanceof Failure ? kind : own }
}

/** On Windows a folder's ReadOnly attribute only tells Explorer that it has been customised. */
export function isReadOnly(stat: fs.Stats | fs.BigIntStats): boolean {
  return (Number(stat.mode) & 0o222) === 0 && !(process.platform === 'win32' && stat.isDirectory())
}

function readRegularFile(file: string): Uint8Array | Failure {
  // Non-blocking, and checked once open: the file may have become a pipe since it was looked at.
  const handle = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
  try {
    const stat = fs.fstatSync(handle)
    if (!stat.isFile()) return new Failure(stat.isDirectory() ? 'folder' : 'special')
    if (stat.size > MAX_FILE_BYTES) return new Failure('too-large')
    // Files in /proc claim to be empty, and some never end.
    return stat.size === 0 ? new Uint8Array() : fs.readFileSync(handle)
  } finally {
    fs.closeSync(handle)
  }
}

/** The machine's real files. */
export const nodeDisk: Disk = {
  stat: (at) =>
    attempt(() => {
      const stat = fs.lstatSync(at, { bigint: true, throwIfNoEntry: false })
      if (!stat) return MISSING
      const kind = kindOf(stat)
      const target = kind === 'link' ? fs.readlinkSync(at) : undefined
      return {
        kind,
        size: Number(stat.size),
        id: `${stat.dev}:${stat.ino}`,
        name: storedName(at, kind === 'link'),
        isExecutable: (stat.mode & 0o100n) > 0,
        isReadOnly: isReadOnly(stat),
        changedAt: Number(stat.ctimeNs) / 1e6,
        target,
      }
    }),
  // Not readdirSync, which sorts: some agents take entries as the file system lists them.
  entries: (folder) =>
    attempt(() => {
      const listing = fs.opendirSync(folder, { bufferSize: 256 })
      try {
        const entries = []
        for (let entry; (entry = listing.readSync());) entries.push(entryIn(folder, entry))
        return entries
      } finally {
        listing.closeSync()
      }
    }),
  scan: (folder) =>
    attempt(() => fs.readdirSync(folder, { withFileTypes: true }).map((entry) => entryIn(folder, entry))),
  bytes: (file) => attempt(() => readRegularFile(file)),
  search: (root, search) => searchTree(nodeDisk, path, root, search),
}
