import { walkUp } from '../../agent-kit/guidance-steps'
import type { Taken } from '../../agent-kit/plain-agent'
import type { Run } from '../../agent-kit/run'
import type { FolderWalk } from '../../agent-kit/walks'
import { isWithin } from '../../disk/paths'
import { spelledPath } from '../../disk/spelling'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { SPACE, trimmedRange } from '../../text/space'
import { joinSent, wrap, type Text } from '../../text/text'

export const MAX_FILE_BYTES = 32_768
const MAX_TOTAL_BYTES = 65_536
const LINE_FEED = 0x0a

export function personalFolder(run: Run): string {
  return run.path.resolve(run.cwd, run.env.XDG_CONFIG_HOME || run.inHome('.config'), 'raunen')
}

export function walk(run: Run): FolderWalk {
  const home = shellHome(run)
  run.assume('raunen is started from a shell, so it sees the working folder as spelled here, links and all.')
  const folders = walkUp(run, run.cwd, home)
    .filter((folder) => folder !== home)
    .reverse()
  const reason = 'raunen ignores repositories: it reads every parent, but stops before the home folder.'
  return { root: { path: folders[0] ?? run.cwd, reason }, folders }
}

export function withinBudget(run: Run, taken: readonly Taken[]): Text {
  const files = taken.flatMap(({ file }) => file ?? [])
  let budget = MAX_TOTAL_BYTES
  let wanted = 0
  const blocks = files.map((file) => {
    const { text, size, kept } = trimAndCap(file, Math.min(MAX_FILE_BYTES, budget))
    run.limits.push({ path: file.path, used: size, max: MAX_FILE_BYTES, unit: 'bytes' })
    wanted += Math.min(size, MAX_FILE_BYTES)
    budget -= kept
    return kept === 0 ? text : wrap`--- ${labelOf(run, file.path)} ---\n${text}${kept < size ? '\n[truncated]' : ''}`
  })
  run.limits.push({ used: wanted, max: MAX_TOTAL_BYTES, unit: 'bytes' })
  return joinSent(blocks, '\n\n')
}

/** The trimmed text within `limit` bytes, with its size in bytes before and after the cut. */
export function trimAndCap(file: SourceFile, limit: number): { text: Text; size: number; kept: number } {
  const [from, to] = trimmedRange(file.text, SPACE.unicode)
  const start = Buffer.byteLength(file.text.slice(0, from))
  const size = file.bytes.length - start - Buffer.byteLength(file.text.slice(to))
  if (size <= limit) return { text: textOf(file, { replacement: 'per-byte' }).trim(SPACE.unicode), size, kept: size }

  const lastLineEnd = file.bytes.subarray(start, start + limit).lastIndexOf(LINE_FEED)
  const kept = lastLineEnd > Math.floor(limit / 2) ? lastLineEnd : limit
  const text = textOf(file, { replacement: 'per-byte', maxBytes: start + kept }).remove(0, from, 'space')
  return { text, size, kept }
}

/** The home folder as the shell spells it. raunen compares it letter for letter with the working folder's parents. */
function shellHome({ path, files, env, platform, home }: Run): string {
  const given = platform === 'win32' ? env.USERPROFILE : env.HOME
  return given && spelledPath(files, path.resolve(given)) === home ? path.resolve(given) : home
}

function labelOf(run: Run, at: string): string {
  const { path, cwd } = run
  const home = [shellHome(run), run.home].find((folder) => isWithin(path, folder, at))
  if (isWithin(path, cwd, at)) return path.relative(cwd, at)
  return home ? path.join('~', path.relative(home, at)) : at
}
