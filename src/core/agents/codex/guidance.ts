import type { Guidance } from '../../agent-kit/agent'
import { firstMatch, nearestWith, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Root, Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { chain, isWithin } from '../../disk/paths'
import { stringsIn } from '../../formats/json'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { isBlank, SPACE, trim } from '../../text/space'
import { joinSent, Text, wrap } from '../../text/text'
import { code, list, number } from '../../text/words'
import {
  codexHome,
  FALLBACKS_KEY,
  isByteCount,
  isCodexHome,
  MARKERS_KEY,
  MAX_BYTES_KEY,
  readConfig,
  setting,
  type Config,
} from './config'
import { trustOf } from './trust'

export const NAMES = ['AGENTS.override.md', 'AGENTS.md']
const DEFAULT_MAX_BYTES = 32_768

export function guidance(run: Run): Guidance {
  run.assume('Codex starts without `--profile` or `-c`, which can change its settings for one session.')
  const config = readConfig(run)
  const root = projectRoot(run, config)
  const folders = chain(run.path, root.path, run.realCwd)
  const names = namesRead(run, config)

  const personal = personalText(run)
  const picked = folders.flatMap((folder) => firstMatch(run, folder, names)?.file ?? [])
  const project = joinSent(withinBudget(run, config, unlessUntrusted(run, config, picked)), '\n\n')
  const body = joinSent([personal, project], '\n\n--- project-doc ---\n\n')
  const place = project.value === '' ? '' : ` for ${run.realCwd}`
  return {
    root,
    preamble:
      body.value === '' ? body : wrap`# AGENTS.md instructions${place}\n\n<INSTRUCTIONS>\n${body}\n</INSTRUCTIONS>`,
    passesOver: (at) => passesOver(run, folders, names, at),
  }
}

export function projectRoot(run: Run, { markers, personal }: Config): Root {
  const top = nearestWith(run, walkUp(run, run.realCwd), markers)
  const listed = setting(personal, MARKERS_KEY)
  const origin = listed ? ` That follows ${code(MARKERS_KEY)} in ${run.show(listed.path)}.` : ''
  const marker = list(markers.map(code), 'or') || 'a root marker'
  return top === undefined
    ? { path: run.realCwd, reason: `No folder above holds ${marker}, so only the working folder counts.${origin}` }
    : { path: top, reason: `The nearest folder that holds ${marker}.${origin}` }
}

export function isFileName(run: Run, name: string): boolean {
  return !['', '.', '..'].includes(name) && !name.includes('/') && !name.includes(run.path.sep)
}

export function namesRead(run: Run, { all }: Config): string[] {
  const fallbacks = stringsIn(setting(all, FALLBACKS_KEY)?.value).map((name) => trim(name, SPACE.unicode))
  return [...new Set([...NAMES, ...fallbacks.filter((name) => isFileName(run, name))])]
}

/** Unlike in a project, a blank file here gives way to the next name. */
function personalText(run: Run): Text {
  let winner: SourceFile | undefined
  for (const at of NAMES.map((name) => run.path.join(codexHome(run), name))) {
    if (!winner) {
      const file = run.read(at)
      if (file && !isBlank(file.text, SPACE.unicode)) winner = file
    } else if (run.files.isPresent(at)) {
      run.hidden(at, winner.path, 'Codex takes one personal file, and an override comes first.')
    }
  }
  return winner ? textOf(winner).trim(SPACE.unicode) : Text.empty
}

function unlessUntrusted(run: Run, { personal }: Config, files: SourceFile[]): SourceFile[] {
  const trust = trustOf(run, personal, [run.realCwd])
  if (!trust || trust.isTrusted) return files
  const reason = `Codex loads no guidance from an untrusted project, and ${trust.reason}`
  for (const { path } of files) run.skip(path, notRead('untrusted project', reason, 'untrusted'))
  return []
}

function withinBudget(run: Run, { all }: Config, files: readonly SourceFile[]): Text[] {
  const given = setting(all, MAX_BYTES_KEY)
  const limit = isByteCount(given?.value) ? given : undefined
  const max = Number(limit?.value ?? DEFAULT_MAX_BYTES)
  const origin = limit ? `as set in ${run.show(limit.path)}` : 'by default'
  const because = `A project’s files share ${code(MAX_BYTES_KEY)}, which is ${number(max)} ${origin}.`

  const filled = files.filter(({ text }) => !isBlank(text, SPACE.unicode))
  run.limits.push({ used: filled.reduce((sum, { bytes }) => sum + bytes.length, 0), max, unit: 'bytes' })
  let left = max
  return filled.map((file) => {
    if (file.bytes.length > left) run.read(file.path, { because })
    const text = textOf(file, { maxBytes: left })
    // What fits may be blank though the file is not, and then costs nothing.
    if (isBlank(text.value, SPACE.unicode)) return text.dropped('limit')
    left -= Math.min(left, file.bytes.length)
    return text
  })
}

function passesOver(run: Run, folders: readonly string[], names: readonly string[], at: string): Verdict | undefined {
  const { path } = run
  const [folder, name] = [path.dirname(run.place.canonical(at)), path.basename(at)]
  if (NAMES.includes(name)) {
    const isOldHome = path.dirname(at) === run.inHome('.codex') && !isCodexHome(run, folder)
    const reason = `\`CODEX_HOME\` moves its personal folder to ${run.show(codexHome(run))}.`
    return isOldHome ? notRead('moved by CODEX_HOME', reason) : undefined
  }
  if (names.includes(name)) {
    const label = isWithin(path, run.realCwd, folder) ? 'in a subfolder' : 'not on its way'
    return notRead(label, 'Codex looks for a fallback name only from the project root down to the working folder.')
  }
  const spelling = names.find((known) => known.toLowerCase() === name.toLowerCase())
  if (!folders.includes(folder)) return undefined
  return spelling
    ? notRead('wrong letter case', `Codex needs the name spelled exactly ${code(spelling)}.`, 'letter-case')
    : notRead(
        'name not read',
        `Codex looks for ${list(names.map(code))}, and not for ${run.show(at)}. ${code(FALLBACKS_KEY)} can add names.`,
      )
}
