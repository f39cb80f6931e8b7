import path from 'node:path'
import {
  abbreviateHome,
  code,
  filesOf,
  InputError,
  isInGit,
  list,
  MAX_FILE_BYTES,
  requireEditable,
  runTask,
  writingThrough,
  type Change,
} from '../../core'
import type { Version } from '../../shared/history'
import { History } from '../history/history'
import { dataFolder } from '../platform/data-folder'
import { freshFiles } from '../platform/entries'
import { currentHost } from '../platform/host'
import { Refusal } from '../platform/refusal'
import { Writer } from '../writer/writer'
import { absolute, machine, trimCache } from './context'
import { printJson, printLines, printNote, table } from './output'
import { projectStore, usersAgents } from './stored'

interface Options {
  json?: boolean
  yes?: boolean
}

const history = new History(dataFolder(), currentHost, printNote)
const writer = new Writer(history, dataFolder(), currentHost, printNote)
const shown = (at: string): string => abbreviateHome(path, machine.home, at)

export async function save(typed: string, options: Options): Promise<void> {
  const at = absolute(typed)
  // The writer refuses these, with the exit status of a refusal.
  const isRefused = [at, writingThrough(freshFiles(), at, { kind: 'absent' }).path].some(isInGit)
  const importer = isRefused ? undefined : requireEditable(machine, at, { from: [absolute('.')] })
  const bytes = await standardInput()
  await applyAndReport(options, () => {
    const write = writingThrough(freshFiles(), at, { kind: 'file', bytes })
    return { summary: `Save ${code(path.basename(at))}`, writes: [{ ...write, via: importer ?? write.via }] }
  })
}

export function restore(typed: string, version: string, options: Options): Promise<void> {
  return applyAndReport(options, () => writer.planRestore(absolute(typed), version))
}

export function undo(options: Options): Promise<void> {
  return applyAndReport(options, () => writer.planUndo())
}

export async function timeline(typed: string, { json }: Options): Promise<void> {
  const at = absolute(typed)
  if (freshFiles().isFolder(at) && !freshFiles().isLink(at)) throw new InputError(`${at} is a folder, not a file.`)
  const { items } = await history.timeline(at, { limit: Infinity })
  if (json) printJson(items)
  else printLines(items.length > 0 ? table(items.map(row)) : [`${shown(at)} has no history yet.`])
}

export async function snapshot({ json }: Options): Promise<void> {
  const agents = await usersAgents()
  const indexes = [...(await projectStore.list()), undefined].map((project) => {
    trimCache()
    return runTask(filesOf(machine, { project, agents }))
  })
  const paths = indexes.flatMap(({ files }) => files.map((file) => file.path))
  const outOfReach = indexes.filter(({ state }) => state === 'missing').map((index) => index.path)
  const versions = await history.observeAll(paths, outOfReach)
  if (json) printJson(versions)
  else
    printLines(
      versions.length > 0 ? table(versions.map((each) => [...row(each), shown(each.path)])) : ['Nothing has changed.'],
    )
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

async function applyAndReport({ json, yes }: Options, plan: () => Change | Promise<Change>): Promise<void> {
  let report = { summary: '', paths: [] as string[], warnings: [] as string[] }
  const id = await writer.applyInTurn(async () => {
    const change = await plan()
    const { confirm, warnings } = await writer.check(change)
    if (confirm.length > 0 && !yes) {
      throw new Refusal(`This would write ${list(confirm)}, outside the project. Add \`--yes\` to confirm.`)
    }
    report = { summary: change.summary, paths: change.writes.map((write) => write.path), warnings }
    return { change, confirmed: confirm }
  })
  report.warnings.forEach(printNote)
  if (json) printJson({ id: id ?? null, changed: id !== undefined, ...report })
  else
    printLines([
      id ? `${report.summary}: changed ${list(report.paths.map(shown))}.` : 'Nothing differs, so nothing was written.',
    ])
}
