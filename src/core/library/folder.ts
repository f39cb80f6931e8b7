// Reading the library: a plain folder in which each `NAME.md` is a section.
import { failed } from '../agent-kit/verdicts'
import { kindOf } from '../agents/names'
import { agents } from '../agents/registry'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import { editorText } from '../changes/edited-text'
import { Failure } from '../disk/disk'
import { Files } from '../disk/files'
import { pathOf, type Machine } from '../disk/place'
import { isMisencoded } from '../findings/texts'
import { code } from '../text/words'
import { keyOf, tidied, whyUnfit } from './markers'
import type { Library, SharedSection } from './types'
import { withImportsWrittenOut } from './written-out'

export const PERSONAL_RULES = 'personal'
const ENDING = /\.md$/i
// Two hyphens would end the comment that holds the name.
const NAME = /^(?!.*--)[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._-]{0,38}[\p{L}\p{M}\p{N}])?$/u
const ABOUT_THE_FOLDER = /^(?:readme|license|changelog|contributing)$/i

export const isPersonalName = (name: string): boolean => /^personal(?:\.|$)/i.test(name)

/** The id of the one agent that these personal rules are for. */
export const agentOf = (name: string): string => keyOf(name).slice(PERSONAL_RULES.length + 1)

/** Why `NAME.md` is no section, as a sentence. */
export function whyNoName(name: string): string | undefined {
  const file = code(`${name}.md`)
  if (!NAME.test(name))
    return `${file} cannot be a section. A name has up to 40 letters and digits, with dots, underscores or single hyphens between them.`
  if (ABOUT_THE_FOLDER.test(name) || kindOf(`${name}.md`))
    return `${file} is not a section, because a file with that name describes the library folder itself.`
  const ids = agents.map(({ id }) => id)
  if (isPersonalName(name) && agentOf(name) !== '' && !ids.includes(agentOf(name)))
    return `${file} is not for any agent that Foreword knows. The ids are ${ids.join(', ')}.`
  return undefined
}

/** Whether the editor may open a path as one of the library's. A link among them could lead to anything. */
export function isLibraryFile(files: Files, folder: string | undefined, at: string): boolean {
  if (folder === undefined || files.path.resolve(at) !== at || !ENDING.test(at)) return false
  const real = files.realPath(at)
  const isInside = files.realPathSoFar(files.path.dirname(at)) === files.realPath(folder)
  return isInside && (real === undefined ? !files.isLink(at) : ENDING.test(real))
}

export function readLibrary(machine: Machine, folder: string): Library {
  const files = new Files(machine.disk, pathOf(machine))
  if (!files.isFolder(folder))
    throw new InputError(`The library ${folder} is ${files.exists(folder) ? 'not a folder' : 'not there'}.`)
  const entries = files.entries(folder)
  if (entries instanceof Failure)
    throw new InputError(`The library ${folder} cannot be read. ${failed(entries).reason}`)

  const notes: string[] = []
  const found = files.sortedEntries(folder).flatMap(({ name: file }) => {
    const [name, path] = [file.replace(ENDING, '').normalize(), files.path.join(folder, file)]
    if (!ENDING.test(file) || file.startsWith('.') || ABOUT_THE_FOLDER.test(name)) return []
    const why = whyNoName(name)
    if (why) notes.push(why)
    return why ? [] : { name, path, isPersonal: isPersonalName(name), imports: [] }
  })

  const sections: SharedSection[] = []
  // The rules for all come first, so that an agent's own leave out what those have written out.
  const groups = [...groupBy(found, ({ name }) => keyOf(name))].sort(([a], [b]) => (a < b ? -1 : 1))
  for (const [, [section, twin]] of groups) {
    const shown = code(files.path.basename(section.path))
    const file = files.open(section.path)
    const unusable = (why: string): number => sections.push({ ...section, problem: `The library’s ${shown} ${why}` })
    if (twin) unusable(`and ${code(files.path.basename(twin.path))} differ only in letter case. Rename one.`)
    else if (file instanceof Failure) unusable(`cannot be read. ${failed(file).reason}`)
    else if (!ENDING.test(file.realPath)) unusable('is a link to a file that is not Markdown.')
    else if (isMisencoded(file)) unusable('is not saved as UTF-8. Convert it in the editor.')
    else {
      const written = editorText({ kind: 'file', bytes: file.bytes })
      const forAll = sections.find(({ name }) => keyOf(name) === PERSONAL_RULES)
      const had = forAll ? [files.realPath(forAll.path) ?? forAll.path, ...forAll.imports] : []
      const whole = section.isPersonal
        ? withImportsWrittenOut({ files, home: machine.home, had, notes }, file.realPath, written)
        : { text: written, imports: [] }
      const text = tidied(whole.text)
      const why = whyUnfit(text)
      if (why) unusable(`${why}.`)
      else if (text === '') sections.push({ ...section, isEmpty: true, problem: `The library’s ${shown} is empty.` })
      else sections.push({ ...section, text, imports: whole.imports })
    }
  }
  return { folder, sections, notes }
}

export function sectionNamed({ sections }: Library, name: string): SharedSection | undefined {
  return sections.find((section) => keyOf(section.name) === keyOf(name))
}

export type Usable = SharedSection & { text: string }

export const isUsable = (section: SharedSection): section is Usable => section.text !== undefined

export function requireSection(library: Library, typed: string): Usable {
  const name = typed.replace(ENDING, '')
  const section = sectionNamed(library, name)
  if (section && isUsable(section)) return section
  throw new InputError(
    section?.problem ?? whyNoName(name) ?? `The library ${library.folder} has no ${code(`${name}.md`)}.`,
  )
}

/** The real paths of the library's own files, which never get markers. */
export function sourcesOf(files: Files, { sections }: Library): Set<string> {
  return new Set(sections.flatMap(({ path, imports }) => [files.realPath(path) ?? path, ...imports]))
}
