import { agentById, count, number, preview, type Preview, type StartupCost } from '../../core'
import { about, describeParts, ROUGH } from '../../shared/context'
import { findFrom, machine, placeAt } from './context'
import { printJson, printLines, printNote, safe, table } from './output'

interface Options {
  cwd?: string
  agent?: string[]
  read?: string
  tokens?: boolean
  json?: boolean
}

export async function previewCommand(options: Options): Promise<void> {
  const place = placeAt(options.cwd)
  const read = options.read && (findFrom(place, options.read) ?? options.read)
  const countTokens = options.tokens ? await (await import('../platform/tokens')).tokenCounter() : undefined
  const { previews, differences } = preview(machine, { cwd: place.cwd, read, agents: options.agent }, countTokens)

  const [only] = previews
  if (options.json) printJson(previews)
  else if (only && previews.length === 1) printPreamble(only)
  else printLines([...previews.flatMap(describe), ...summary(differences)])
}

/** Exact when piped. Remarks go to standard error. */
function printPreamble({ agent, hasExactText, preamble, onRead, tokens, startup, caveats, sources }: Preview): void {
  process.stdout.write(
    process.stdout.isTTY ? safe(preamble.replace(/\r\n/g, '\n').replace(/[^\n]$/, '$&\n')) : preamble,
  )
  if (!hasExactText) {
    printNote(
      `${agentById(agent).name} is known from its docs alone, so there is no exact text. --json lists its files.`,
    )
  }
  for (const { fate, role, shown, reason } of sources) {
    if (fate === 'unreadable' && role !== 'settings') printNote(`${shown}: ${reason}`)
  }
  for (const { level, text } of caveats) if (level === 'warning') printNote(text)
  if (tokens !== undefined && startup)
    printNote(
      [
        `${startup.isRough ? 'Roughly' : 'About'} ${count(tokens, 'token')} of the ${number(startup.total)} at the start.`,
        ...costLines(startup),
      ].join(' '),
    )
  if (onRead) printNote(`The read attaches ${count(Buffer.byteLength(onRead), 'byte')} more: see onRead in --json.`)
}

function describe({ agent, hasExactText, preamble, startup, root, sources, skills, caveats }: Preview): string[] {
  const size = [
    hasExactText ? count(Buffer.byteLength(preamble), 'byte') : 'from its docs, with no exact text',
    ...(startup ? [`${about(startup)} ${count(startup.total, 'token')} at the start`] : []),
    count(skills.length, 'skill'),
  ]
  const rows = sources.map((source) => [
    source.shown,
    source.scope,
    source.label,
    source.tokens ? number(source.tokens) : '',
  ])
  return [
    `${agentById(agent).name}: ${size.join(', ')}; the project begins at ${root.shown}`,
    ...(startup ? costLines(startup) : []).map((line) => `  ${line}`),
    ...table(rows, '  '),
    ...caveats.filter(({ level }) => level === 'warning').map(({ text }) => `  ! ${text}`),
    '',
  ]
}

function costLines({ total, parts, notCounted, isRough }: StartupCost): string[] {
  return [...(total > 0 ? [`By part: ${describeParts(parts)}.`] : []), ...(isRough ? [ROUGH] : []), notCounted]
}

function summary(differences: readonly string[]): string[] {
  if (differences.length === 0) return ['They get the same files.']
  return [`${count(differences.length, 'difference')}:`, ...differences.map((sentence) => `  ${sentence}`)]
}
