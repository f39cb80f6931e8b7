import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { failed, notRead, onRead } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { ancestors, isWithin } from '../../disk/paths'
import { firstThatExists, namesOf } from './names'
import { claudeFilesOff, NAMES } from './places'

const ONE_NAME = 'On read, opencode takes only the first of `AGENTS.md`, `CLAUDE.md` and `CONTEXT.md` in a folder.'

/** A test on plain text, so that `web-admin` counts as below `web`. */
function isBelowCwd({ realCwd }: Run, folder: string): boolean {
  return folder !== realCwd && folder.startsWith(realCwd)
}

/** The files that opencode attaches once it has read `run.readFile`, nearest first. */
export function filesOnRead(run: Run, atStart: ReadonlySet<string>): string[] {
  const { path, readFile } = run
  if (readFile === undefined || run.files.isFolder(readFile) || /\.(png|jpe?g|gif|webp|pdf)$/i.test(readFile)) return []
  if (!readFile.startsWith(run.realCwd) && isWithin(path, run.cwd, readFile)) {
    run.warn(
      `opencode attaches guidance only if it reads the file by a path that starts with ${run.show(run.realCwd)}, not through a link to that folder.`,
    )
  }
  return ancestors(path, path.dirname(readFile))
    .filter((folder) => isBelowCwd(run, folder))
    .flatMap((folder) => {
      const [at] = firstThatExists(
        run,
        NAMES.map((name) => [path.join(folder, name)]),
        ONE_NAME,
      )
      if (at === undefined || atStart.has(at)) return []
      if (at !== readFile) return at
      run.skip(
        at,
        notRead('the file being read', 'opencode does not attach a file to the result of reading that file.'),
      )
      return []
    })
}

/** What would become of a guidance file if opencode read a file beside it. Undefined if it lies elsewhere. */
export function fateOnRead(run: Run, at: string): Verdict | undefined {
  const { path, files } = run
  const folder = path.dirname(at)
  if (!NAMES.includes(path.basename(at)) || !isBelowCwd(run, folder)) return undefined
  if (!namesOf(run).includes(path.basename(at))) return claudeFilesOff(run)
  const file = files.open(at)
  if (file instanceof Failure) return failed(file)
  const name = namesOf(run).find((known) => files.exists(path.join(folder, known))) ?? ''
  const other = path.join(folder, name)
  if (other !== at) {
    return files.realPath(other) === file.realPath
      ? {
          fate: 'duplicate',
          label: `same file as ${name}`,
          other,
          reason: `It is the same file as ${run.show(other)}.`,
        }
      : { fate: 'hidden', label: `hidden by ${name}`, other, reason: `${run.show(other)} hides it. ${ONE_NAME}` }
  }
  if (file.bytes.length === 0) return { fate: 'empty', label: 'empty', reason: 'The file is empty.' }
  return onRead(`opencode attaches it once it reads a text file in or below ${run.show(folder)}.`)
}
