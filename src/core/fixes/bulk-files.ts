// What both kinds of bulk edit do with one file.
import { writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { ABSENT, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import type { Audit } from '../findings/audit'
import { isMisencoded } from '../findings/texts'
import { code } from '../text/words'
import { isUnwritable } from '../disk/unwritable'

export const projectName = ({ top, index }: Audit): string => code(top.path.basename(index.path))

/** Why the file at a real path cannot be edited along with many others. */
export function obstacleTo(audit: Audit, at: string): string | undefined {
  const { files, path, realCwd } = audit.top
  const file = audit.open(at)
  if (!isWithin(path, realCwd, at)) return 'lies outside the project'
  if (audit.isPluginFile(at)) return 'belongs to a plugin'
  if (!file && files.isPresent(at)) return 'cannot be read'
  if (file && isMisencoded(file)) return 'is not saved as UTF-8'
  return isUnwritable(files, at) ? 'is not writable' : undefined
}

export function leftAlone(audit: Audit, at: string, obstacle: string | undefined): string[] {
  return obstacle ? [`In ${projectName(audit)}, ${audit.show(at)} ${obstacle}, and is left alone.`] : []
}

export function editing(files: Files, at: string, edit: (text: string) => string): Write {
  const write = writingThrough(files, at, ABSENT)
  return { ...write, after: savedLike(write.before, edit(editorText(write.before))) }
}
