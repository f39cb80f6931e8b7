// What Claude Code attaches once it has read a file.
import { realReadFile } from '../../agent-kit/guidance-steps'
import { Run } from '../../agent-kit/run'
import { notRead } from '../../agent-kit/verdicts'
import { chain, isWithin } from '../../disk/paths'
import { joinSent, Text, wrap } from '../../text/text'
import { AgentsFiles } from './agents-files'
import { hasText } from './clean'
import type { Imports } from './imports'
import { inFolder, Loader, type Entry } from './loader'
import { ruleMatches } from './patterns'
import { AGENTS_NAMES, LOCAL_NAME, PROJECT_NAMES, RULES } from './places'
import { loadRules, type ScopedRule } from './rules'
import { settingsOf } from './settings'

const READ_ITSELF = notRead(
  'the file being read',
  'The model gets it as the result of the read, so it is not attached.',
)

/** What the start of the session leaves behind. */
export interface Session {
  imports: Imports
  sent: readonly Entry[]
  personalRules: readonly ScopedRule[]
  projectRules: readonly ScopedRule[]
  /** The CLAUDE file that took the place of AGENTS files. */
  claudeFile?: string
}

export function attachments(run: Run, session: Session): Text {
  const target = readTarget(run)
  if (target === undefined) return Text.empty
  const folders = chain(run.path, run.realCwd, run.path.dirname(target)).slice(1)
  const matching = (rules: readonly ScopedRule[]): Entry[] =>
    rules.filter(({ entry, base }) => ruleMatches(run, entry.file, base, target)).map(({ entry }) => entry)

  const loader = new Loader(run, session.imports, 'inside')
  const nested = folders.map((folder) => {
    const files = [
      ...inFolder(run, folder, PROJECT_NAMES).flatMap((at) => loader.load(at, 'project')),
      ...loader.load(run.path.join(folder, LOCAL_NAME), 'local'),
    ]
    const { unscoped, scoped } = loadRules(loader, run.path.join(folder, RULES), 'project', folder)
    return { files, all: [...files, ...unscoped, ...matching(scoped)] }
  })

  const sentAs = new Map(session.sent.map(({ shown, file }) => [shown, file.path]))
  function isUnsent({ shown, file }: Entry): boolean {
    const first = sentAs.get(shown)
    if (first !== undefined) {
      if (first !== file.path) run.duplicate(file.path, first)
      return false
    }
    sentAs.set(shown, file.path)
    if (shown === target) run.skip(file.path, READ_ITSELF)
    return shown !== target
  }
  const own = [
    ...matching(session.personalRules),
    ...nested.flatMap(({ all }) => all),
    ...matching(session.projectRules),
  ]
  const pieces = own.filter(isUnsent).map(attached)

  const held = [...session.sent, ...nested.flatMap(({ files }) => files)]
  const agentsFiles = new AgentsFiles(new Loader(run, session.imports, 'if-approved'), held)
  const fromPlugin = folders
    .flatMap((folder) =>
      agentsFiles.load(inFolder(run, folder, AGENTS_NAMES), session.claudeFile ?? claudeFileIn(run, folder)),
    )
    .filter(isUnsent)
  return joinSent([...pieces, joinSent(fromPlugin.map(attached), '\n')], '\n\n')
}

export function setsOff(start: Run, readFile: string, { entry, base }: ScopedRule): boolean {
  const run = new Run(start.place, start.agentName, readFile)
  const target = readTarget(run)
  return target !== undefined && target !== entry.shown && ruleMatches(run, entry.file, base, target)
}

function attached({ shown, text, state }: Entry): Text {
  return state === 'sent' ? wrap`Contents of ${shown}:\n\n${text}` : text
}

/** The read file as a path below the real working folder, if it lies there. */
function readTarget(run: Run): string | undefined {
  const { path, readFile, realCwd } = run
  const real = realReadFile(run)
  if (readFile === undefined || real === undefined || real === realCwd || !isWithin(path, realCwd, real))
    return undefined
  const start = [realCwd, run.cwd].find((folder) => folder !== readFile && isWithin(path, folder, readFile))
  return start === undefined ? real : path.join(realCwd, path.relative(start, readFile))
}

function claudeFileIn(run: Run, folder: string): string | undefined {
  return inFolder(run, folder, [...PROJECT_NAMES, LOCAL_NAME]).find(
    (at) => hasText(run.files.open(at)) && !settingsOf(run).exclusionOf(at),
  )
}
