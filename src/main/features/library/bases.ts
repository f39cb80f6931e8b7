// A merge needs the text that both sides began from. The marker has its hash, and history may have the text.
import path from 'node:path'
import {
  basesIn,
  editorText,
  Files,
  groupBy,
  hasGoneOn,
  isOutOfStep,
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

export async function basesFor(
  machine: Machine,
  history: History,
  library: Library,
  copies: readonly Copy[],
): Promise<Bases> {
  return { texts: await textsFor(machine, history, library, copies), ...(await doubts(history, library, copies)) }
}

/** A hash does not say which of two texts is the later, and a teammate may have synced from a newer library. */
async function doubts(history: History, library: Library, copies: readonly Copy[]): Promise<Bases> {
  const [unseen, newer] = [new Set<string>(), new Set<string>()]
  const stale = copies.filter((copy) => copy.project !== undefined && isOutOfStep(library, copy))
  for (const [key, group] of groupBy(stale, ({ section }) => sectionKey(section))) {
    const wanted = new Set(group.map(({ hash }) => hash))
    for (const at of await sourcesOf(history, library, key)) {
      for await (const { contents } of history.contentsOver(at)) {
        for (const [hash] of basesIn(editorText(contents))) wanted.delete(hash)
        if (wanted.size === 0) break
      }
    }
    for (const copy of group.filter(({ hash }) => wanted.has(hash))) {
      unseen.add(copy.hash)
      const versions: string[] = []
      for await (const { contents } of history.contentsOver(copy.path))
        if (versions.push(editorText(contents)) === MAX_EARLIER) break
      if (hasGoneOn(library, copy, versions)) newer.add(copy.hash)
    }
  }
  return { unseen: [...unseen], newer: [...newer] }
}

/** The library's file, then those of its name, as in a library that has moved. */
async function sourcesOf(history: History, library: Library, key: string): Promise<Set<string>> {
  const { seen } = history.historyStore
  await seen.refresh()
  const namesakes = [...seen.entries.keys()].filter((at) => sectionKey(path.basename(at)) === `${key}.md`)
  return new Set([sectionNamed(library, key)?.path ?? [], namesakes].flat())
}

/** Looks in the versions of the library's file, of every file that has the section, and of a library that has moved. */
async function textsFor(
  machine: Machine,
  history: History,
  library: Library,
  copies: readonly Copy[],
): Promise<Record<string, string>> {
  const bases: Record<string, string> = {}
  for (const [key, group] of groupBy(copies, ({ section }) => sectionKey(section))) {
    const needy = group.filter((copy) => needsBase(library, copy))
    const wanted = new Set(needy.map(({ hash }) => hash))
    if (wanted.size === 0) continue
    const holders = [...needy, ...group].map((copy) => copy.path)
    for (const at of new Set([...(await sourcesOf(history, library, key)), ...holders])) {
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
