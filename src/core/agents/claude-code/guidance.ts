import type { Guidance } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Root } from '../../agent-kit/types'
import { SPACE } from '../../text/space'
import { joinSent, wrap, type Text } from '../../text/text'
import { AgentsFiles } from './agents-files'
import { MAX_BYTES } from './clean'
import { Imports } from './imports'
import { Loader, type Entry, type Kind } from './loader'
import { memoryEntries } from './memory'
import { attachments, setsOff } from './on-read'
import { AGENTS_NAMES } from './places'
import { settingsOf } from './settings'
import { managedEntries, personalFiles, searched, walk } from './start'

const LABELS: Record<Kind, string> = {
  managed: 'organization-managed policy instructions',
  personal: "user's private global instructions for all projects",
  project: 'project instructions, checked into the codebase',
  local: "user's private project instructions, not checked in",
  memory: "user's auto-memory, persists across conversations",
}

export function guidance(run: Run): Guidance {
  run.assume(
    'Project settings apply, as in a trusted folder. No remote flag applies, and `--bare`, `--safe-mode` and `--add-dir` are not used.',
  )
  const settings = settingsOf(run)
  const imports = new Imports(run)
  const loader = new Loader(run, imports, 'if-approved')
  const managed = managedEntries(loader)
  const personal = personalFiles(loader)
  const stops = walk(loader)

  const claudeFile = stops.findLast((stop) => stop.claudeFile)?.claudeFile
  const held = [...managed, ...personal.unscoped, ...stops.flatMap(({ entries }) => entries)]
  const agentsFiles = new AgentsFiles(new Loader(run, imports, 'if-approved'), held)
  const walked = stops.flatMap(({ folder, entries }) => [
    ...entries,
    ...agentsFiles.load(searched(run, folder, AGENTS_NAMES), claudeFile),
  ])

  const unmanaged = [...personal.unscoped, ...walked]
  const isManagedOnly = settings.mode === 'managed-only'
  if (isManagedOnly) for (const { file } of unmanaged) run.skip(file.path, settings.leftOutByMode)
  const sent = [...managed, ...(isManagedOnly ? [] : unmanaged), ...memoryEntries(loader)]
  for (const { file, state, kind } of sent) {
    if (state !== 'sent' || kind === 'memory') continue
    run.limits.push({ path: file.path, used: file.bytes.length, max: MAX_BYTES, unit: 'bytes' })
  }

  const projectRules = stops.flatMap(({ scoped }) => scoped)
  return {
    root: rootOf(run),
    preamble: joinSent(sent.map(labelled), '\n\n'),
    onRead: attachments(run, { imports, sent, personalRules: personal.scoped, projectRules, claudeFile }),
    setsOffRule(readFile, at) {
      const rule = projectRules.find(({ entry }) => entry.file.path === at)
      return rule && setsOff(run, readFile, rule)
    },
  }
}

function labelled({ shown, kind, text, state }: Entry): Text {
  if (state !== 'sent') return text
  return wrap`Contents of ${shown} (${LABELS[kind]}):\n\n${text.trim(SPACE.javascript)}`
}

function rootOf(run: Run): Root {
  const { top } = settingsOf(run).places
  const walk = 'Claude Code takes guidance from every folder above it too.'
  return top === undefined
    ? { path: run.realCwd, reason: `No folder holds a \`.git\`, so the working folder is the project. ${walk}` }
    : { path: top, reason: `The nearest folder with a \`.git\`, where the search for skills ends. ${walk}` }
}
