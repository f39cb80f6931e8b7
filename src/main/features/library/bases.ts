// A merge needs the text that both sides began from. The marker has its hash, and history may have the text.
import path from 'node:path'
import {
  basesIn,
  editorText,
  groupBy,
  needsBase,
  sectionKey,
  sectionNamed,
  type Bases,
  type Copy,
  type Library,
} from '../../../core'
import type { History } from '../../history/history'

/** Looks in the versions of the library's file, of every file that has the section, and of a library that has moved. */
export async function basesFor(history: History, library: Library, copies: readonly Copy[]): Promise<Bases> {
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
      for await (const contents of history.contentsOver(at)) {
        for (const [hash, text] of basesIn(editorText(contents))) if (wanted.delete(hash)) bases[hash] = text
        if (wanted.size === 0) break
      }
      if (wanted.size === 0) break
    }
  }
  return bases
}

/** Today's text of the library is the base of tomorrow's merge. Says whether there was anything new. */
export async function recordLibrary(history: History, { sections }: Library): Promise<boolean> {
  const usable = sections.filter(({ text, isEmpty }) => text !== undefined || isEmpty)
  return (await history.observe(usable.map((section) => section.path))).length > 0
}
