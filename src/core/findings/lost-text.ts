import { editorText } from '../changes/edited-text'
import { safeToShow } from '../changes/private-values'
import { linesIn, linesOfText } from '../changes/moved-text'
import { isSame, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { ABSOLUTE, ADDRESS, decoded } from '../formats/addresses'
import { withSecretsMasked } from './masks'

const MAX_LINES_SHOWN = 20
const IMPORTED = /(?<=(?:^|\s)@)\S+/g

/** A file's text that no guidance file, skill or file of the change will have. */
export interface LostText {
  path: string
  /** The first of the lines. A file that is not text has none. */
  lines: string[]
  total: number
}

/** `others` are the guidance files and skills that are left, any of which may have a copy. A line that `isOurs` is no loss. */
export function lostText(
  after: Files,
  writes: readonly Write[],
  others: readonly string[],
  isOurs: (line: string) => boolean,
): LostText[] {
  const isSetting = ({ path, after: now }: Write): boolean => now.kind === 'file' && /\.(jsonc?|toml)$/i.test(path)
  const losers = writes.filter((write) => write.before.kind === 'file' && !isSetting(write))
  if (losers.length === 0) return []
  const kept = new Set(writes.flatMap((write) => linesIn(write.after) ?? []))
  for (const at of others) for (const line of linesOfText(after.text(at) ?? '')) kept.add(line)
  const arrived = new Set(writes.flatMap((write) => addedBy(write).map((line) => portable(after, write.path, line))))

  return losers.flatMap(({ path, before, after: now }) => {
    const lines = linesIn(before)
    if (!lines)
      return now.kind === 'file' || writes.some((write) => isSame(write.after, before))
        ? []
        : { path, lines: [], total: 0 }
    const lost = [...new Set(lines)].filter(
      (line) => !kept.has(line) && !arrived.has(portable(after, path, line)) && !isOurs(line),
    )
    if (lost.length === 0) return []
    // A key may span lines, so what is safe to show is read off the whole file.
    const safe = new Set(linesOfText(withSecretsMasked(editorText(safeToShow(path, before)))))
    const shown = lost
      .slice(0, MAX_LINES_SHOWN)
      .map((line) => (safe.has(line) ? line.slice(0, 300) : '(a line with a credential)'))
    return { path, lines: shown, total: lost.length }
  })
}

function addedBy({ before, after }: Write): string[] {
  const old = new Set(linesIn(before))
  return (linesIn(after) ?? []).filter((line) => !old.has(line))
}

/** A line as it reads in any file, so that one whose links and imports were aimed anew is still the same line. */
function portable({ path }: Files, file: string, line: string): string {
  function resolved(address: string): string {
    if (ABSOLUTE.test(address)) return address
    // A heading may have changed files and names too.
    return address.includes('#') ? '#' : path.resolve(path.dirname(file), decoded(address))
  }
  return line.replace(ADDRESS, resolved).replace(IMPORTED, resolved)
}
