// A merge needs the text that both sides began from. The marker has its hash, and history may have the text.
import path from 'node:path'
import {
  basesIn,
  editorText,
  Files,
  groupBy,
  readLibrary,
  withWrites,
  type Contents,
  type Machine,
  needsBase,
  sectionKey,
  sectionNamed,
  type Bases,
  type Copy,
  type Library,
} from '../../../core'
import type { History } from '../../history/history'

const MAX_EARLIER = 200

/** Looks in the versions of the library's file, of every file that has the section, and of a library that has moved. */
export async function basesFor(
  machine: Machine,
  history: History,
  library: Library,
  copies: readonly Copy[],
): Promise<Bases> {
  const bases: Record<string, string> = {}
  for (const [key, group] of groupBy(copies, ({ section }) => sectionKey(section))) {
    const needy = group.filter((copy) => needsBase(library, copy))
    const wanted = new Set(needy.map(({ hash }) => hash))
    if (wanted.size === 0) continue
    const { seen } = history.historyStore
    await seen.refresh()
    const namesakes = [...seen.entries.keys()].filter((at) => sectionKey(path.basename(at)) === `${key}.md`)
    const likeliest = [
      sectionNamed(library, key)?.path ?? [],
      ...[...needy, ...group].map((copy) => copy.path),
      namesakes,
    ]
    for (const at of new Set(likeliest.flat())) {
      for await (const { contents } of history.contentsOver(at)) {
        for (const [hash, text] of basesIn(editorText(contents))) if (wanted.delete(hash)) bases[hash] = text
        if (wanted.size === 0) break
      }
      if (wanted.size === 0) break
    }
    if (wanted.size === 0 || !sectionNamed(library, key)?.isPersonal) continue
    for (const then of await earlierLibraries(machine, history, library)) {
      for (const [hash, text] of basesIn(sectionNamed(then(), key)?.text ?? ''))
        if (wanted.delete(hash)) bases[hash] = text
      if (wanted.size === 0) break
    }
  }
  return bases
}

/** Personal rules with their imports written out are in no one file, so the files are put back as they were, newest first. */
async function earlierLibraries(machine: Machine, history: History, library: Library): Promise<(() => Library)[]> {
  const files = new Files(machine.disk, path)
  const personal = library.sections.filter(({ isPersonal }) => isPersonal)
  const versions: { time: string; path: string; after: Contents }[] = []
  for (const real of new Set(personal.flatMap((each) => [files.realPathSoFar(each.path), ...each.imports]))) {
    for await (const { time, contents } of history.contentsOver(real))
      if (contents.kind === 'file') versions.push({ time, path: real, after: contents })
  }
  versions.sort((a, b) => (a.time < b.time ? 1 : -1))
  return versions.slice(0, MAX_EARLIER).map((_, index) => () => {
    const latest = [...groupBy(versions.slice(index), (version) => version.path).values()].map(([newest]) => newest)
    return readLibrary(withWrites(machine, latest), library.folder)
  })
}

/** Today's text of the library is the base of tomorrow's merge. Says whether there was anything new. */
export async function recordLibrary(history: History, { sections }: Library): Promise<boolean> {
  const usable = sections.filter(({ text, isEmpty }) => text !== undefined || isEmpty)
  return (await history.observe(usable.flatMap((section) => [section.path, ...section.imports]))).length > 0
}
