import fs from 'node:fs'
import path from 'node:path'
import { Failure, MAX_FILE_BYTES, searchTree, type Disk, type EntryKind, type FailureCode } from '../../core'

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

function kindOf(entry: fs.Dirent | fs.BigIntStats): EntryKind {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  return entry.isSymbolicLink() ? 'link' : 'special'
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
        isExecutable: (stat.mode & 0o100n) > 0,
        isReadOnly: (stat.mode & 0o222n) === 0n,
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
        for (let entry; (entry = listing.readSync());) entries.push({ name: entry.name, kind: kindOf(entry) })
        return entries
      } finally {
        listing.closeSync()
      }
    }),
  scan: (folder) =>
    attempt(() =>
      fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
    ),
  bytes: (file) => attempt(() => readRegularFile(file)),
  search: (root, search) => searchTree(nodeDisk, path, root, search),
}
