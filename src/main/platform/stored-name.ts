// How the disk spells an entry's name. Where names are exact, finding that out costs one look for each folder.
import fs from 'node:fs'
import path from 'node:path'
import { folded, groupBy, inOtherCase } from '../../core'

const MAX_REMEMBERED_FOLDERS = 20_000
// Some disks keep times to two seconds, so a folder this new could change again and keep its time.
const SETTLED_MILLISECONDS = 2000

/** By folder, because ext4 lets each folder choose. */
const ignoresCase = new Map<string, boolean>()
const listings = new Map<string, { changedAt: number; names: Map<string, string[]> }>()

/** Of an entry that exists. Undefined if the path spells it so already, or if the disk will not say. */
export function storedName(at: string, isLink: boolean): string | undefined {
  // Not `path.dirname` and its like, which are slow for something that follows every look at the disk.
  const folder = at.slice(0, at.lastIndexOf(path.sep) + 1)
  const asked = at.slice(folder.length)
  try {
    // Linux gives a name back as it was asked for, whatever the disk has.
    const systemKnows = process.platform === 'win32' || process.platform === 'darwin'
    if (asked === '' || !(systemKnows || mayIgnoreCase(folder, asked, isLink) || hasOtherForms(folder, asked)))
      return undefined
    const name = (systemKnows && !isLink ? nameFromSystem(at, asked) : undefined) ?? nameFromListing(folder, asked)
    return name === asked ? undefined : name
  } catch {
    return undefined
  }
}

/** Also true of a folder that holds the name in both cases, whose listing then tells them apart. */
function mayIgnoreCase(folder: string, name: string, isLink: boolean): boolean {
  const known = ignoresCase.get(folder)
  if (known !== undefined) return known
  const other = inOtherCase(name)
  if (other === name) return false
  // `existsSync` is quicker, but follows a link.
  const isFound = isLink ? isThere(folder, other) : fs.existsSync(folder + other)
  remember(ignoresCase, folder, isFound)
  return isFound
}

/** A name may also be in another alphabet, or have its accents encoded another way. */
function hasOtherForms(folder: string, name: string): boolean {
  if (!/[^ -~]/.test(name)) return false
  const others = [name.normalize('NFC'), name.normalize('NFD'), name.toUpperCase(), name.toLowerCase()]
  return others.some((other) => other !== name && isThere(folder, other))
}

function isThere(folder: string, name: string): boolean {
  return fs.lstatSync(folder + name, { throwIfNoEntry: false }) !== undefined
}

/** It also lengthens a short name of Windows, such as `PROGRA~1`. macOS may give the name of another hard link. */
function nameFromSystem(at: string, asked: string): string | undefined {
  try {
    const name = path.basename(fs.realpathSync.native(at))
    const isLongName = process.platform === 'win32' && asked.includes('~') && name !== ''
    return isLongName || folded(name) === folded(asked) ? name : undefined
  } catch {
    // Some drivers of Windows cannot answer, such as those of disks in memory.
    return undefined
  }
}

function nameFromListing(folder: string, asked: string): string | undefined {
  const { ctimeMs: changedAt } = fs.lstatSync(folder)
  let listing = listings.get(folder)
  if (listing?.changedAt !== changedAt) {
    listing = { changedAt, names: groupBy(fs.readdirSync(folder), folded) }
    if (Date.now() - changedAt > SETTLED_MILLISECONDS) remember(listings, folder, listing)
  }
  const alike = listing.names.get(folded(asked)) ?? []
  return alike.includes(asked) ? asked : alike[0]
}

function remember<Value>(known: Map<string, Value>, folder: string, value: Value): void {
  if (known.size >= MAX_REMEMBERED_FOLDERS) known.clear()
  known.set(folder, value)
}
