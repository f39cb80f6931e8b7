import fs from 'node:fs/promises'
import { requireLocks } from './lock'
import { mayBeHeld, retryWhileHeld } from './while-held'

interface Options {
  /** Must be free, and on the same disk as the file. */
  temporary: string
  /** Exact, whatever the umask. */
  mode?: number
  owner?: { uid: number; gid: number }
  /** False skips the wait for the disk. */
  isDurable?: boolean
  /** Runs before each try. It may throw, to leave the file as it is. */
  lastCheck?: () => void
}

/**
 * Replaces the entry at `at` in one step. Not write-file-atomic: that takes a short write on a full disk for a whole
 * one, follows links, and picks a temporary name that nobody can find after a crash.
 */
export async function writeWhole(at: string, data: string | Uint8Array, options: Options): Promise<void> {
  const { temporary, mode, owner, isDurable = true, lastCheck } = options
  const handle = await fs.open(temporary, 'wx', mode)
  try {
    try {
      await handle.writeFile(data)
      // Only root can give a file away, and some disks have no owners or modes.
      if (owner) await handle.chown(owner.uid, owner.gid).catch(() => undefined)
      if (mode !== undefined) await handle.chmod(mode).catch(() => undefined)
      if (isDurable) await handle.sync()
    } finally {
      await handle.close()
    }
    await retryWhileHeld(() => {
      requireLocks()
      lastCheck?.()
      return fs.rename(temporary, at)
    })
  } catch (error) {
    await retryWhileHeld(() => fs.rm(temporary, { force: true }))
    throw error
  }
}

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EROFS: 'the disk is read-only',
  EACCES: 'you do not have permission',
  EPERM: 'you do not have permission',
  EBUSY: 'another program is using it',
  EMFILE: 'too many files are open',
  ENFILE: 'too many files are open',
  EIO: 'the disk reported an error',
  ELOCKED: 'another Foreword process is still writing',
  ELOCKLOST: 'another Foreword process took over while this one was suspended',
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? ''
}

/** Whether the machine is at fault, and not what is stored. */
export function isMachineFault(error: unknown): boolean {
  return codeOf(error) in CAUSES
}

/** The end of a sentence that says why. */
export function causeOf(error: unknown): string {
  const isUnclear = mayBeHeld(error) && codeOf(error) !== 'EBUSY'
  if (isUnclear) return 'another program is using it, or you do not have permission'
  return CAUSES[codeOf(error)] ?? (error as Error).message.replace(/\.$/, '')
}
