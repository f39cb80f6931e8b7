import path from 'node:path'
import {
  abbreviateHome,
  code,
  count,
  filesToKeep,
  InputError,
  isInGit,
  isLibraryFile,
  isSame,
  list,
  MAX_FILE_BYTES,
  requireEditable,
  runTask,
  writingThrough,
  type Change,
  type Plan,
} from '../../core'
import type { Version } from '../../shared/history'
import type { FoundFiles } from '../history/history'
import { freshFiles } from '../platform/entries'
import { history, requireAllowed, writer, type WriteOptions } from './apply'
import { absolute, machine, trimCache } from './context'
import { printJson, printLines, printNote, table } from './output'
import { projectStore, usersAgents, usersLibrary } from './stored'

const shown = (at: string): string => abbreviateHome(path, machine.home, at)

export async function save(typed: string, options: WriteOptions): Promise<void> {
  const at = absolute(typed)
  // The writer refuses these, with the exit status of a refusal.
  const isRefused = [at, writingThrough(freshFiles(), at, { kind: 'absent' }).path].some(isInGit)
  const isShared = isLibraryFile(freshFiles(), await usersLibrary(), at)
  const project = isRefused || isShared ? undefined : requireEditable(machine, at, { from: [absolute('.')] })
  const bytes = await standardInput()
  await applyAndReport(options, () => {
    const write = writingThrough(freshFiles(), at, { kind: 'file', bytes })
    return { summary: `Save ${code(path.basename(at))}`, writes: [{ ...write, project }] }
  })
}

export function restore(typed: string, version: string, options: WriteOptions): Promise<void> {
  return applyAndReport(options, () => writer.planRestore(absolute(typed), version))
}

export function undo(options: WriteOptions): Promise<void> {
  return applyAndReport(options, () => writer.planUndo())
}

export async function timeline(typed: string, { json }: WriteOptions): Promise<void> {
  const at = absolute(typed)
  if (freshFiles().isFolder(at) && !freshFiles().isLink(at)) throw new InputError(`${at} is a folder, not a file.`)
  const { items } = await history.timeline(at, { limit: Infinity })
  if (json) printJson(items)
  else printLines(items.length > 0 ? table(items.map(row)) : [`${shown(at)} has no history yet.`])
}

export async function snapshot({ json, dryRun }: WriteOptions): Promise<void> {
  const agents = await usersAgents()
  const found: FoundFiles[] = []
  const outOfReach: string[] = []
  for (const project of [...(await projectStore.list()), undefined]) {
    trimCache()
    const index = runTask(filesToKeep(machine, { project, agents }))
    if (index.state === 'missing') outOfReach.push(index.path)
    else found.push({ paths: index.files.map((file) => file.path), bundled: index.bundled, within: project?.path })
  }

  const { versions, differing, withheld } = await history.snapshot(found, outOfReach, { isDryRun: dryRun })
  if (withheld.length > 0) {
    const more = withheld.length > 3 ? [count(withheld.length - 3, 'more file')] : []
    const named = list([...withheld.slice(0, 3).map(shown), ...more])
    printNote(
      `Not recorded: ${named}. Each is outside the project that points to it. Allow it in the editor, or with \`save --yes\`.`,
    )
  }
  if (json) printJson(dryRun ? differing.map((at) => ({ path: at })) : versions)
  else if (differing.length === 0) printLines(['Nothing has changed.'])
  else if (dryRun) printLines(differing.map((at) => `Would record ${shown(at)}`))
  else printLines(table(versions.map((each) => [...row(each), shown(each.path)])))
}

function row({ version, time, added, removed, summary, state, isShrunk }: Version): string[] {
  const note = isShrunk ? ' (lost most of its text)' : state === 'link' ? ' (a link)' : ''
  return [version.slice(0, 8), `${time.slice(0, 19)}Z`, `+${added} -${removed}`, summary + note]
}

async function standardInput(): Promise<Buffer> {
  if (process.stdin.isTTY) throw new InputError('Give the new text on standard input: `foreword save FILE < NEW`.')
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > MAX_FILE_BYTES)
      throw new InputError(`The text is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Foreword writes.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** `agents` are those that a dry run shows, if not the user's own. */
type Planned = Change & Partial<Plan> & { agents?: readonly string[] }

export async function applyAndReport(options: WriteOptions, plan: () => Planned | Promise<Planned>): Promise<void> {
  if (options.dryRun) return showDryRun(await plan(), options)
  let report = { summary: '', paths: [] as string[], warnings: [] as string[] }
  const id = await writer.applyInTurn(async () => {
    const { summary, writes, undoes, notes = [], skipped = [] } = await plan()
    const change = { summary, writes, undoes }
    const { confirm, warnings } = await writer.check(change)
    // The writer knows which files differ, and only those must be writable.
    requireAllowed({ confirm, unwritable: [] }, options)
    report = {
      summary: change.summary,
      paths: change.writes.map((write) => write.path),
      warnings: [...skipped, ...notes, ...warnings],
    }
    return { change, confirmed: confirm }
  })
  report.warnings.forEach(printNote)
  if (options.json) printJson({ id: id ?? null, changed: id !== undefined, ...report })
  else
    printLines([
      id ? `${report.summary}: changed ${list(report.paths.map(shown))}.` : 'Nothing differs, so nothing was written.',
    ])
}

async function showDryRun(
  { summary, writes: all, notes = [], skipped, agents }: Planned,
  options: WriteOptions,
): Promise<void> {
  const { reviewFor, reviewLines } = await import('./dry-run')
  const writes = all.filter(({ before, after }) => !isSame(before, after))
  const review = await reviewFor({ summary, writes, notes, skipped }, agents)
  if (writes.length === 0) skipped?.forEach(printNote)
  const paths = writes.map((write) => write.path)
  if (options.json) printJson({ id: null, changed: false, wouldChange: writes.length > 0, paths, ...review })
  else printLines(writes.length > 0 ? reviewLines(review) : ['Nothing differs, so nothing would be written.'])
  requireAllowed(review, options)
}
