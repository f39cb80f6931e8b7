// What a downloaded skill may hold. The rules are the same on every system, since a project's skills travel.
import { folded } from '../disk/spelling'
import type { Bundle } from '../skills/bundle'
import { code } from '../text/words'

const MAX_DEPTH = 32
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i
// macOS passes over these characters in a name, and Windows has a short name for `.git`.
const isGit = (part: string): boolean => /^(\.git|git~\d+)$/i.test(part.replace(/\p{Cf}/gu, ''))

export function isSafeName(name: string): boolean {
  const parts = name.split('/')
  const isUnsafe = (part: string): boolean =>
    /^$|[\p{Cc}\\:*?"<>|\uFFFD]|[. ]$/u.test(part) || DEVICE.test(part) || isGit(part) || Buffer.byteLength(part) > 255
  return parts.length <= MAX_DEPTH && !parts.some(isUnsafe)
}

function foldersAbove(name: string): string[] {
  const parts = name.split('/')
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('/'))
}

/** Why these files cannot all be in one folder, if they cannot. */
export function clashAmong(names: readonly string[]): string | undefined {
  const taken = new Map<string, string>()
  for (const name of names) {
    for (const entry of [...foldersAbove(name).map((folder) => `${folder}/`), name]) {
      const key = folded(entry.replace(/\/$/, ''))
      const other = taken.get(key)
      if (other !== undefined && (other !== entry || entry === name))
        return `${code(other)} and ${code(entry)} would be the same file or folder on some disks.`
      taken.set(key, entry)
    }
  }
  return undefined
}

/** By each link's name, where in the skill it ends. One that leaves it, dangles or passes another link has no end. */
export function linkEnds(bundle: Bundle): Map<string, string | undefined> {
  const folders = new Set(['', ...[...bundle.keys()].flatMap(foldersAbove)])
  function endOf(name: string, target: string): string | undefined {
    const at = name.split('/').slice(0, -1)
    for (const part of target.replace(/(?<=.)\/$/, '').split('/')) {
      if (part === '' || !folders.has(at.join('/')) || (part === '..' && at.pop() === undefined)) return undefined
      if (part !== '.' && part !== '..') at.push(part)
    }
    const end = at.join('/')
    const isLoop = end === '' || name.startsWith(`${end}/`)
    return bundle.get(end)?.kind === 'file' || (folders.has(end) && !isLoop) ? end : undefined
  }
  return new Map(
    [...bundle].flatMap(([name, each]) => (each.kind === 'link' ? [[name, endOf(name, each.target)]] : [])),
  )
}
