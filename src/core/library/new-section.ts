// A new file in the library, from given text or from sections that projects have already.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { editorText } from '../changes/edited-text'
import { linesIn } from '../changes/moved-text'
import { forProject, PlanBuilder, skipping, type NamedPlan } from '../changes/plan'
import { ABSENT, textFile } from '../disk/contents'
import type { Files } from '../disk/files'
import type { Machine } from '../disk/place'
import { isUnwritable } from '../disk/unwritable'
import { editing } from '../fixes/bulk-files'
import { nowhere } from '../projects/personal'
import { code, count } from '../text/words'
import { freeSectionsOf, wrapped, type Range } from './adopt'
import { isPersonalName, readLibrary, sectionNamed, sourcesOf, whyNoName } from './folder'
import { hashOf, tidied, whyUnfit } from './markers'
import type { NearCopy } from './near-copies'

type Chosen = Omit<NearCopy, 'text'> & { isReadOnly?: boolean }

export interface NewSectionRequest {
  kind: 'new-section'
  folder: string
  name: string
  /** The text, or the near-copy that gives it. */
  source: string | Chosen
  /** These get markers, and keep their own words. */
  copies: readonly Chosen[]
}

export function* planNewSection(
  machine: Machine,
  { folder, source, copies, ...request }: NewSectionRequest,
): Task<NamedPlan> {
  const library = readLibrary(machine, folder)
  const { files, path } = nowhere(machine)
  const name = request.name.trim().replace(/\.md$/i, '').normalize()
  const taken = sectionNamed(library, name)
  const refusal = whyNoName(name) ?? (taken && `The library has ${code(path.basename(taken.path))} already.`)
  if (refusal) throw new InputError(refusal)
  if (copies.length > 0 && isPersonalName(name))
    throw new InputError(`${code(name)} is the name of your personal rules. Choose another.`)
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name))
    throw new InputError(`${code(name)} cannot name a section, because Windows keeps that name for a device.`)
  const text = typeof source === 'string' ? tidied(source.replaceAll('\r\n', '\n')) : find(files, source).text
  const why = whyUnfit(text)
  if (why) throw new InputError(`The text ${why}.`)

  const builder = new PlanBuilder(machine)
  builder.add({ writes: [writingThrough(files, path.join(folder, `${name}.md`), textFile(text))], notes: [] })
  const sources = sourcesOf(files, library)
  const projects = new Set<string>()
  // From the end of each file, so that the markers move no line that is still to be found.
  for (const copy of [...copies].sort((a, b) => b.line - a.line)) {
    const place = nowhere(builder.machine)
    const { file, range, text: own } = find(place.files, copy)
    const after = wrapped(file, range, { name, text })
    const left = (reason: string): void =>
      builder.add(skipping(`${code(place.show(copy.path))} is left alone. ${reason}`))
    if (copy.isReadOnly || isUnwritable(files, copy.path)) left('It is read-only.')
    else if (sources.has(copy.path)) left('It is a file of the library.')
    else if (after === undefined) left('The markers would clash with others in it, or fall in a code fence.')
    else {
      const notes = own === text ? [] : [`${code(place.show(copy.path))} keeps its own words, and will show as edited.`]
      builder.add({ writes: forProject(copy.project, [editing(place.files, copy.path, () => after)]), notes })
      projects.add(copy.project)
    }
    yield
  }
  const summary =
    projects.size > 0 ? `Share ${code(name)} among ${count(projects.size, 'project')}` : `Make ${code(`${name}.md`)}`
  return { summary, ...builder.plan }
}

function find(files: Files, { path, line, stamp }: Chosen): { file: string; range: Range; text: string } {
  const { before } = writingThrough(files, path, ABSENT)
  const file = editorText(before)
  const range = linesIn(before) && freeSectionsOf(file).find((section) => section.line === line)
  const text = range ? tidied(file.slice(range.from, range.to)) : ''
  if (!range || hashOf(text) !== stamp) throw new InputError(`${path} has changed since it was compared. Look again.`)
  return { file, range, text }
}
