// The only code that writes a user's files.
import fs from 'node:fs/promises'
import path from 'node:path'
import { ancestors, entryAt, Failure, InputError, isSame, list, type Contents, type Write } from '../../core'
import { contentsNow, freshFiles, statOf } from '../platform/entries'
import { requireLocks } from '../platform/lock'
import { nodeDisk } from '../platform/node-disk'
import { Refusal } from '../platform/refusal'
import { retryWhileHeld } from '../platform/while-held'
import { causeOf, writeWhole } from '../platform/write-whole'
import { movedOn, type CheckedWrite } from './checked-writes'

/** Makes the writes in order. If one fails, those before it are taken back. */
export async function writeFiles(
  steps: readonly CheckedWrite[],
  temporary: string,
  madeFolders: readonly string[],
): Promise<void> {
  const done: CheckedWrite[] = []
  for (const step of steps) {
    try {
      await put(step, temporary)
      done.push(step)
    } catch (error) {
      const stuck: string[] = []
      for (const { path: at, before, after, oldMode } of done.reverse()) {
        await put({ path: at, before: after, after: before, mode: oldMode }, temporary).catch(() => stuck.push(at))
      }
      await removeIfEmpty(madeFolders)
      if (!(error instanceof Refusal) && !isAsPlanned(step) && !isHeld(step.path)) stuck.push(step.path)
      const outcome =
        stuck.length === 0
          ? 'Nothing was changed.'
          : `${list(stuck)} could not be put back, but history has the old contents.`
      if (error instanceof Refusal) throw new Refusal(`${error.message} ${outcome}`)
      throw new InputError(`${step.path} cannot be written: ${causeOf(error)}. ${outcome}`)
    }
  }
}

/** The folders whose SKILL.md goes. */
export function skillsRemovedBy(writes: readonly Write[]): Set<string> {
  const removals = writes.filter(
    ({ path: at, after }) => after.kind === 'absent' && path.basename(at).toLowerCase() === 'skill.md',
  )
  return new Set(removals.map((write) => path.dirname(write.path)))
}

/** After a change: the folders that held only a skill which it removed, and those that the change it undoes made. */
export async function tidyFolders(steps: readonly CheckedWrite[], undoneFolders: readonly string[]): Promise<void> {
  const skills = skillsRemovedBy(steps)
  for (const folder of skills) await removeEmptyTree(folder).catch(() => undefined)
  // Where something such as `.git` keeps a skill's folder, those inside it that were emptied still go.
  const emptied = steps.flatMap(({ path: at }) => {
    const folders = ancestors(path, path.dirname(at))
    return folders.slice(
      0,
      Math.max(
        0,
        folders.findIndex((folder) => skills.has(folder)),
      ),
    )
  })
  await removeIfEmpty([...new Set(emptied), ...undoneFolders])
}

function isAsPlanned({ path: at, before }: CheckedWrite): boolean {
  const now = contentsNow(freshFiles(), at)
  return now !== undefined && isSame(now, before)
}

/** Whether a program on Windows has the file open and lets no other read it. */
function isHeld(at: string): boolean {
  const bytes = nodeDisk.bytes(at)
  return bytes instanceof Failure && bytes.detail === 'EBUSY'
}

async function put(step: CheckedWrite, temporaryName: string): Promise<void> {
  const { path: at, before, after, mode } = step
  const folder = path.dirname(at)
  // Other programs take no lock, so the file is looked at again at the last moment.
  const lastCheck = (): void => {
    requireLocks()
    if (entryAt(freshFiles(), at) !== at) throw movedOn(at)
    if (isAsPlanned(step)) return
    throw isHeld(at) ? Object.assign(new Error('The file is held.'), { code: 'EBUSY' }) : movedOn(at)
  }
  const checked = <Result>(act: () => Promise<Result>): Promise<Result> =>
    retryWhileHeld(() => {
      lastCheck()
      return act()
    })
  if (after.kind === 'absent') return checked(() => fs.unlink(at))
  await retryWhileHeld(lastCheck)

  const stat = statOf(freshFiles(), at)
  if (after.kind === 'file' && stat?.isFile() && stat.nlink > 1) {
    await writeInPlace(await checked(() => fs.open(at, 'r+')), after).catch(async (error: unknown) => {
      await fs
        .open(at, 'r+')
        .then((handle) => writeInPlace(handle, before))
        .catch(() => undefined)
      throw error
    })
    if (mode !== undefined && mode !== (stat.mode & 0o7777)) await fs.chmod(at, mode)
    return
  }

  if (stat?.isDirectory()) await removeEmptyTree(at)
  await fs.mkdir(folder, { recursive: true })
  const temporary = path.join(folder, temporaryName)
  if (after.kind === 'file') {
    return writeWhole(at, after.bytes, { temporary, mode, owner: stat?.isFile() ? stat : undefined, lastCheck })
  }
  await fs.symlink(after.target, temporary)
  await checked(() => fs.rename(temporary, at)).finally(() => fs.rm(temporary, { force: true }))
}

/** A rename would part a hard link from its other names. The file is cut last, so that going back needs no space. */
async function writeInPlace(handle: fs.FileHandle, contents: Contents): Promise<void> {
  try {
    if (contents.kind !== 'file') return
    await handle.writeFile(contents.bytes)
    await handle.truncate(contents.bytes.length)
    await handle.sync()
  } finally {
    await handle.close()
  }
}

/** Fails, and removes nothing, at the first level that holds anything but folders. */
async function removeEmptyTree(folder: string): Promise<void> {
  if (!statOf(freshFiles(), folder)?.isDirectory()) return
  const entries = nodeDisk.scan(folder)
  if (!(entries instanceof Failure) && entries.every(({ name, kind }) => kind === 'folder' && !name.startsWith('.'))) {
    for (const { name } of entries) await removeEmptyTree(path.join(folder, name))
  }
  await fs.rmdir(folder)
}

async function removeIfEmpty(folders: readonly string[]): Promise<void> {
  for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
    if (statOf(freshFiles(), folder)?.isDirectory()) await fs.rmdir(folder).catch(() => undefined)
  }
}
