// What can be done with one copy: settle its conflict, send it back, remove it or detach it.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { editorText } from '../changes/edited-text'
import { forProject, PlanBuilder, skipping, type NamedPlan } from '../changes/plan'
import type { Write } from '../disk/contents'
import type { Files } from '../disk/files'
import type { Machine } from '../disk/place'
import { editing } from '../fixes/bulk-files'
import { nowhere } from '../projects/personal'
import { mergeText } from '../text/merge'
import { code, count } from '../text/words'
import { judge } from './copies'
import { readLibrary, requireSection, sectionNamed, whyNoName } from './folder'
import { hashOf, markedAs, tidied, whyUnfit, withoutMarkers, withoutSection, withText, type Marked } from './markers'
import type { Bases, Copy, Library } from './types'

export type CopyRequest =
  | { kind: 'resolve-section'; folder: string; copy: Copy; text: string; stamp: string }
  | { kind: 'send-section-back'; folder: string; copy: Copy; bases: Bases }
  | { kind: 'remove-sections'; copies: readonly Copy[]; keepsText: boolean }

/** The three texts of a copy whose library has moved on too. */
export interface SectionConflict {
  /** Absent if history does not have it. */
  base?: string
  /** The file's. */
  mine: string
  /** The library's. */
  theirs: string
  /** A text to start from: all that merges, and the file's side of what does not. */
  proposal: string
  /** Tells this pair of texts from any other. */
  stamp: string
}

export function conflictOf(library: Library, copy: Copy, bases: Bases): SectionConflict {
  if (copy.fault) throw new InputError(copy.fault)
  const [mine, theirs] = [copy.text, requireSection(library, copy.section).text]
  const earlier = bases.newer?.includes(copy.hash) ? undefined : bases.texts?.[copy.hash]
  const base = copy.hash === hashOf(theirs) ? theirs : earlier
  const merged = base === undefined ? undefined : mergeText({ base, mine, theirs })
  const parts = merged?.isClean ? [merged.text] : (merged?.parts ?? [mine])
  const proposal = parts.map((part) => (typeof part === 'string' ? part : part.mine)).join('')
  return { base, mine, theirs, proposal, stamp: hashOf(mine) + hashOf(theirs) }
}

export function* planOnCopies(machine: Machine, request: CopyRequest): Task<NamedPlan> {
  yield
  if (request.kind === 'remove-sections') return removing(machine, request.copies, request.keepsText)
  const library = readLibrary(machine, request.folder)
  const { files } = nowhere(machine)
  const { copy } = request
  const obstacle = copy.fault ?? copy.lock
  if (obstacle) throw new InputError(obstacle)
  if (request.kind === 'send-section-back') return sendingBack(files, library, copy, request.bases)

  const { theirs, stamp } = conflictOf(library, copy, {})
  if (stamp !== request.stamp)
    throw new InputError('The section or the library has changed since. Open the conflict again.')
  const text = fit(request.text.replaceAll('\r\n', '\n'))
  const writes = editingCopy(files, copy, (file, marked) => withText(file, marked, hashOf(theirs), text))
  return { summary: `Resolve ${code(copy.section)} in ${code(files.path.basename(copy.path))}`, writes, notes: [] }
}

function fit(written: string): string {
  const text = tidied(written)
  const why = text === '' ? 'is empty' : whyUnfit(text)
  if (why) throw new InputError(`The text ${why}.`)
  return text
}

function editingCopy(files: Files, copy: Copy, edit: (file: string, marked: Marked) => string): Write[] {
  const write = editing(files, copy.path, (file) => {
    const marked = markedAs(file, copy.section)
    const isAsFound = marked?.text === copy.text && !marked.fault === !copy.fault
    if (!isAsFound) throw new InputError(`${copy.path} has changed meanwhile. Try again.`)
    return edit(file, marked)
  })
  return forProject(copy.project, [write])
}

/** It also brings back a file that the library has lost. */
function sendingBack(files: Files, library: Library, copy: Copy, bases: Bases): NamedPlan {
  const section = sectionNamed(library, copy.section)
  const { row, update } = judge(library, copy, bases)
  const why = whyNoName(copy.section) ?? (row.state === 'conflict' ? `${row.reason} Resolve that first.` : undefined)
  if (why) throw new InputError(why)
  if (row.state !== 'missing' && !row.isEdited)
    throw new InputError(`${code(row.section)} has no edit here to send back.`)
  const text = fit(update?.text ?? copy.text)

  const source = editing(files, section?.path ?? files.path.join(library.folder, `${copy.section}.md`), (written) => {
    if (section?.text === undefined || tidied(written) === section.text) return text
    // Its imports stay imports, so the edit has to lie outside what they bring.
    const merged = mergeText({ base: section.text, mine: text, theirs: tidied(written) })
    if (merged.isClean) return merged.text
    throw new InputError(
      `The edit is in text that ${code(`${section.name}.md`)} imports. Make it in the imported file.`,
    )
  })
  const marker = editingCopy(files, copy, (file, marked) => withText(file, marked, hashOf(text), text))
  const isNew = editorText(source.before) !== editorText(source.after)
  return {
    summary: `Send ${code(row.section)} back to the library`,
    writes: [source, ...marker],
    notes: isNew ? ['Any other copies will be behind until you update them.'] : [],
  }
}

function removing(machine: Machine, copies: readonly Copy[], keepsText: boolean): NamedPlan {
  const builder = new PlanBuilder(machine)
  for (const copy of copies) {
    const place = nowhere(builder.machine)
    const shown = code(place.show(copy.path))
    // Sound markers can be taken out of any file, but what lies between faulty ones is not known to be the section.
    const obstacle = copy.lock ?? (keepsText ? undefined : copy.fault)
    if (obstacle) builder.add(skipping(`${code(copy.section)} in ${shown} is left alone. ${obstacle}`))
    else {
      const writes = editingCopy(place.files, copy, keepsText ? withoutMarkers : withoutSection)
      const after = writes.map((write) => editorText(write.after)).join('')
      const fault = markedAs(after, copy.section)?.fault
      builder.add({
        writes,
        notes: after === '' ? [`${shown} will be empty.`] : [],
        skipped: fault ? [`In ${shown}: ${fault}`] : [],
      })
    }
  }
  const [name = '', ...more] = new Set(copies.map(({ section }) => section))
  const what = more.length > 0 ? count(more.length + 1, 'section') : code(name)
  const { plan } = builder
  return {
    summary: `${keepsText ? 'Detach' : 'Remove'} ${what} ${keepsText ? 'in' : 'from'} ${count(plan.writes.length, 'file')}`,
    ...plan,
  }
}
