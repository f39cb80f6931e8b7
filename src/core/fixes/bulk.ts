// One edit to the guidance of many projects.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { PlanBuilder, type NamedPlan, type Plan } from '../changes/plan'
import { ABSENT, isSame, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import type { Machine } from '../disk/place'
import { auditOf, openTarget, type Target } from '../findings/target'
import { isBlank, isLocalName, isMisencoded, linkTargetIn } from '../findings/texts'
import { identityOf } from '../preview/arrival'
import { importsOf } from '../projects/imports'
import { isGuidance } from '../projects/project-index'
import type { ProjectIndex } from '../projects/types'
import type { SourceFile } from '../text/source-file'
import { code, count } from '../text/words'
import { readOnlyNote } from './fix-request'

export type BulkEdit = { kind: 'add-section'; text: string } | { kind: 'replace'; find: string; replacement: string }

export interface BulkRequest {
  kind: 'bulk'
  edit: BulkEdit
  targets: { target: Target; isReadOnly: boolean }[]
}

export function* planBulk(machine: Machine, { edit, targets }: BulkRequest): Task<NamedPlan> {
  const builder = new PlanBuilder(machine)
  for (const [done, { target, isReadOnly }] of targets.entries()) {
    yield { what: 'Editing projects', done, total: targets.length }
    const { top, index } = yield* auditOf(machine, yield* openTarget(machine, target))
    if (isReadOnly) builder.add({ writes: [], notes: [readOnlyNote(top.path, index.path)] })
    else if (index.state === 'ready') builder.add(planBulkEdit(top.files, index, edit))
  }
  const verb = edit.kind === 'replace' ? 'Replace text in' : 'Add a section to'
  return { summary: `${verb} ${count(targets.length, 'project')}`, ...builder.plan }
}

export function planBulkEdit(files: Files, index: Pick<ProjectIndex, 'path' | 'files'>, edit: BulkEdit): Plan {
  if (edit.kind === 'replace' ? edit.find === '' : edit.text.trim() === '')
    throw new InputError(edit.kind === 'replace' ? 'Give the text to find.' : 'Give the text to add.')
  const { path } = files
  const guidance = index.files.filter((file) => isGuidance(file) && file.kind !== 'memory')
  const atTop = guidance.filter(
    (file) => file.kind === 'guidance' && file.folder === index.path && !isLocalName(file.path),
  )
  const opened = [...new Set((edit.kind === 'replace' ? guidance : atTop).map(identityOf))].flatMap((real) => {
    const file = files.open(real)
    return file instanceof Failure ? [] : file
  })
  const chosen = edit.kind === 'replace' ? opened : takingSections(files, index.path, opened)

  function obstacleTo(file: SourceFile): string | undefined {
    if (!isWithin(path, files.realPath(index.path) ?? index.path, file.path)) return 'lies outside the project'
    return isMisencoded(file) ? 'is not saved as UTF-8' : undefined
  }
  const targets = chosen.filter((file) => !obstacleTo(file)).map((file) => file.path)
  if (edit.kind === 'add-section' && chosen.length === 0) targets.push(path.join(index.path, 'AGENTS.md'))
  const writes = targets.map((at): Write => {
    const write = writingThrough(files, at, ABSENT)
    return { ...write, after: savedLike(write.before, edited(editorText(write.before), edit)) }
  })
  return {
    writes: writes.filter(({ before, after }) => !isSame(before, after)),
    notes: chosen.filter(obstacleTo).map((file) => `${code(file.path)} ${obstacleTo(file)}, and is left alone.`),
  }
}

/** Each file that does not get the section from another, so that copies stay alike and nobody gets it twice. */
function takingSections(files: Files, top: string, opened: readonly SourceFile[]): SourceFile[] {
  const written = opened.filter((file) => !isBlank(file) && linkTargetIn(file) === undefined)
  const importsAnother = (file: SourceFile): boolean =>
    importsOf(files, top, [file.path]).some((at) =>
      written.some((other) => other !== file && other.path === files.realPath(at)),
    )
  const sources = written.filter((file) => !importsAnother(file))
  // Files that import each other have no source among them.
  return sources.length > 0 ? sources : written.slice(0, 1)
}

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n')

function edited(text: string, edit: BulkEdit): string {
  if (edit.kind === 'replace') return text.split(withLineFeeds(edit.find)).join(withLineFeeds(edit.replacement))
  const section = withLineFeeds(edit.text).trim()
  if (`\n${text}\n`.includes(`\n${section}\n`)) return text
  const gap = text === '' || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  return `${text}${gap}${section}\n`
}
