// Auto memory: the index of the notes that Claude Code keeps for a project.
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { expandHome, slashRelative } from '../../disk/paths'
import { SPACE } from '../../text/space'
import { concat, wrap, type Edit, type Text } from '../../text/text'
import { readCleaned } from './clean'
import { passOver, type Entry, type Loader } from './loader'
import { isOn, settingsOf } from './settings'

const MAX_LINES = 200
const MAX_LENGTH = 25_000
const MAX_QUOTE = 80
const DETAILS = { role: 'memory', scope: 'personal' } as const

export const slugOf = (folder: string): string => folder.replace(/[^A-Za-z\d]/g, '-')

export function memoryFile(run: Run): string {
  const { path, env } = run
  const settings = settingsOf(run)
  const { config, main } = settings.places
  const chosen = settings.get('autoMemoryDirectory')?.value
  const folder = typeof chosen === 'string' ? expandHome(path, run.home, chosen) : ''
  if (path.isAbsolute(folder)) return path.join(folder, 'MEMORY.md')
  const named = env.CLAUDE_CONFIG_DIR && settings.variable('CLAUDE_CODE_PROJECT_DIR_NAME')
  const slug = named || slugOf(main)
  return path.join(config, 'projects', slug, 'memory', 'MEMORY.md')
}

export function isMemory(run: Run, at: string): boolean {
  const below = slashRelative(run.path, settingsOf(run).places.config, at)
  return /^projects\/[^/]+\/memory\/.+\.md$/.test(below)
}

export function memoryEntries(loader: Loader): Entry[] {
  const { run } = loader
  const at = memoryFile(run)
  const refusal = whyOff(run)
  if (refusal) passOver(run, [at], refusal, DETAILS)
  const cleaned = refusal || loader.isRepeat(at, DETAILS) ? undefined : readCleaned(run, at, DETAILS)
  if (!cleaned || cleaned.state === 'blank') return []
  const text = cleaned.state === 'sent' ? quoted(capped(run, at, cleaned.text.trim(SPACE.javascript))) : cleaned.text
  return [{ ...cleaned, text, kind: 'memory', shown: at }]
}

function whyOff(run: Run): Verdict | undefined {
  const settings = settingsOf(run)
  const off = (reason: string): Verdict => notRead('switched off', reason, 'switched-off')
  if (isOn(run, 'CLAUDE_CODE_DISABLE_AUTO_MEMORY'))
    return off('`CLAUDE_CODE_DISABLE_AUTO_MEMORY` turns auto memory off.')
  const enabled = settings.get('autoMemoryEnabled')
  return enabled?.value === false
    ? off(`${run.show(enabled.path)} sets \`autoMemoryEnabled\` to false.`)
    : settings.allOff
}

function capped(run: Run, path: string, text: Text): Text {
  const { value } = text
  const total = lineCount(value)
  run.limits.push(
    { path, used: total, max: MAX_LINES, unit: 'lines' },
    { path, used: value.length, max: MAX_LENGTH, unit: 'characters' },
  )
  if (total <= MAX_LINES && value.length <= MAX_LENGTH) return text

  const first = value.split('\n', MAX_LINES).join('\n')
  const end = first.length > MAX_LENGTH ? first.lastIndexOf('\n', MAX_LENGTH) : first.length
  const loss =
    end < 0 ? `everything after the first ${MAX_LENGTH} characters of line 1 was cut off` : lostLines(value, end, total)
  const kept = text.remove(end < 0 ? MAX_LENGTH : end, value.length, 'limit')
  return wrap`${kept}\n\nWARNING: MEMORY.md is ${excess(total, value.length)}. Only part of it was loaded: ${loss}. Keep index entries to one line under ~200 chars; move detail into topic files.`
}

function lineCount(text: string): number {
  let lines = 1
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++
  return lines
}

function excess(lines: number, length: number): string {
  const size = (units: number): string => `${Number((units / 1024).toFixed(1))}KB`
  if (length <= MAX_LENGTH) return `${lines} lines (limit: ${MAX_LINES})`
  if (lines > MAX_LINES) return `${lines} lines and ${size(length)}`
  return `${size(length)} (limit: ${size(MAX_LENGTH)}) — index entries are too long`
}

function lostLines(text: string, end: number, total: number): string {
  const kept = lineCount(text.slice(0, end))
  const [next = ''] = text.slice(end + 1).split('\n', 1)
  const quote = shortened(next.trim())
  return `${total - kept} of ${total} lines were cut off, starting at line ${kept + 1}${quote && ` ("${quote}")`}`
}

function shortened(line: string): string {
  if (line.length <= MAX_QUOTE) return line
  const start = line.slice(0, MAX_QUOTE - 1)
  const space = start.lastIndexOf(' ')
  return `${space > MAX_QUOTE / 2 ? start.slice(0, space) : start}…`
}

function quoted(text: Text): Text {
  const plain = text
    .replace(/\r\n?|\u2028/g, '\n', 'space')
    .replace(/\u200B/g, '', 'invisible')
    .replace(/<\/system-reminder>/g, '<\\/system-reminder>', 'escape')
  const marks = Array.from(plain.value.matchAll(/(?<![^\n])(?:> )*/g), ({ index, 0: own }): Edit => {
    return { from: index, to: index + own.length, cause: 'escape', insert: '> ' }
  })
  return concat(['Each line\'s leading "> " was added here: leave it out of edits to the file.\n\n', plain.edit(marks)])
}
