import { ImportBudget } from '../../agent-kit/import-budget'
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import type { Mention } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import { isOnNetwork } from '../../disk/paths'
import { perContents, type SourceFile } from '../../text/source-file'
import { headerOf } from './front-matter'
import { kindByName } from './places'
import { isOn } from './settings'

export const LINKS = 'chat.includeReferencedInstructions'

const MAX_LINKS = 10_000
const CODE_OR_LINK = /`[^`]{0,1024}`|(!?)\[[^[\]]{0,1024}\]\(([^()]{1,1024})\)|#file:(\S+)/g

/** Those outside code, less images. */
const linksIn = perContents((file) => {
  const { bodyAt } = headerOf(file)
  const firstLine = file.lineAt(bodyAt)
  const links: (Mention & { target: string })[] = []
  let fence: string | undefined
  for (const [index, line] of file.text.slice(bodyAt).split('\n').entries()) {
    const mark = /^\s*(```|~~~)/.exec(line)?.[1]
    if (mark && (fence ?? mark) === mark) fence = fence ? undefined : mark
    else if (!fence) {
      for (const [text, image, linked, named] of line.matchAll(CODE_OR_LINK)) {
        const target = linked ?? named
        if (target && !image && links.push({ line: firstLine + index, text, target }) > MAX_LINKS) return links
      }
    }
  }
  return links
})

/** The files that are there, of those that a file links to. */
export function targetsOf(run: Run, file: SourceFile): { path: string; mention: Mention }[] {
  return linksIn(file)
    .filter(({ target }) => !isOnNetwork(target) && !isOverlong(target))
    .map(({ target, ...mention }) => ({ path: run.path.resolve(run.path.dirname(file.path), target), mention }))
    .filter(({ path }) => run.files.isFile(path))
}

/** The files, and then what they link to. The links of the last file found are followed first. */
export function withLinked(run: Run, files: readonly SourceFile[]): SourceFile[] {
  const all = new Map(files.map((file) => [file.path, file]))
  const waiting = isOn(run, LINKS) ? [...files] : []
  const budget = new ImportBudget(run)
  for (let from; (from = waiting.pop());) {
    for (const { path, mention } of targetsOf(run, from)) {
      const details = { importedBy: from.path, mention }
      const stat = run.files.stat(path)
      if (all.has(path) || stat instanceof Failure || !budget.take(path, stat.size, details)) continue
      // A rule or a main file keeps its own role.
      const file = run.read(path, run.notes.has(path) ? { because: `${run.show(from.path)} links to it.` } : details)
      if (file) all.set(path, file)
      if (file && kindByName(run, path)) waiting.push(file)
    }
  }
  return [...all.values()]
}
