// One edit to the guidance of many projects.
import { ABSENT, writingThrough, type Write } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import type { Plan } from '../changes/plan'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { hasSubstance, isLocalName, isMisencoded } from '../findings/texts'
import { identityOf } from '../projects/coverage'
import { isGuidance } from '../projects/project-index'
import type { ProjectIndex } from '../projects/types'
import { code } from '../text/words'

export type BulkEdit = { kind: 'add-section'; text: string } | { kind: 'replace'; find: string; replacement: string }

export function planBulkEdit(files: Files, index: Pick<ProjectIndex, 'path' | 'files'>, edit: BulkEdit): Plan {
  const { path } = files
  const candidates = index.files.filter(
    (file) => isGuidance(file) && file.kind !== 'memory' && isWithin(path, index.path, identityOf(file)),
  )
  // A section goes in each file of the top that has text of its own, so that copies stay alike.
  const chosen =
    edit.kind === 'replace'
      ? candidates
      : candidates.filter((file) => file.kind === 'guidance' && file.folder === index.path && !isLocalName(file.path))
  const opened = [...new Set(chosen.map(identityOf))].flatMap((real) => {
    const file = files.open(real)
    return file instanceof Failure || (edit.kind === 'add-section' && !hasSubstance(file)) ? [] : file
  })
  const targets = opened.filter((file) => !isMisencoded(file)).map((file) => file.path)
  if (edit.kind === 'add-section' && opened.length === 0) targets.push(path.join(index.path, 'AGENTS.md'))

  const writes = targets.map((at): Write => {
    const write = writingThrough(files, at, ABSENT)
    return { ...write, after: savedLike(write.before, edited(editorText(write.before), edit)) }
  })
  return {
    writes,
    notes: opened.filter(isMisencoded).map((file) => `${code(file.path)} is not saved as UTF-8, and is left alone.`),
  }
}

function edited(text: string, edit: BulkEdit): string {
  if (edit.kind === 'replace') return text.split(edit.find).join(edit.replacement)
  const section = edit.text.trim()
  if (text.includes(section)) return text
  const gap = text === '' || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  return `${text}${gap}${section}\n`
}
