// The CLAUDE files and rules that a session starts with.
import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { isWithin } from '../../disk/paths'
import { textOf } from '../../text/decode'
import { inFolder, passOver, type Entry, type Loader } from './loader'
import { noteUnreadPolicies } from './managed'
import { LOCAL_NAME, PROJECT_NAMES, RULES } from './places'
import { loadRules, ruleFilesIn, type Rules, type ScopedRule } from './rules'
import { settingsOf } from './settings'

export interface Stop {
  folder: string
  entries: Entry[]
  scoped: ScopedRule[]
  /** The first of its CLAUDE files that loaded in its own right. */
  claudeFile?: string
}

export function managedEntries(loader: Loader): Entry[] {
  const { run } = loader
  const { places } = settingsOf(run)
  noteUnreadPolicies(run)
  const policy = loader.load(run.path.join(places.managed, 'CLAUDE.md'), 'managed', { scope: 'personal' })
  const entries = [...policy, ...managedSetting(run)]
  if (entries.length > 0) {
    run.warn('Managed guidance is known from the docs only. The label after its path is a guess.')
  }
  return entries
}

function managedSetting(run: Run): Entry[] {
  const settings = settingsOf(run)
  const at = settings.managedFiles.findLast((file) => settings.getIn(file, 'claudeMd') !== undefined)
  if (!at) return []
  const insert = settings.getIn(at, 'claudeMd')
  if (typeof insert !== 'string' || insert.trim() === '' || settings.allOff) return []
  // It is noted as settings, and those are no source of text.
  run.notes.delete(at)
  const file = run.read(at, { scope: 'personal', because: 'The text is the value of its `claudeMd` key.' })
  if (!file) return []
  const text = textOf(file).edit([{ from: 0, to: file.text.length, cause: 'escape', insert }])
  return [{ file, text, state: 'sent', mentions: [], kind: 'managed', shown: at }]
}

export function personalFiles(loader: Loader): Rules {
  const { run } = loader
  const { config } = settingsOf(run).places
  const own = loader.load(run.path.join(config, 'CLAUDE.md'), 'personal')
  const { unscoped, scoped } = loadRules(loader, run.path.join(config, 'rules'), 'personal', run.realCwd)
  return { unscoped: [...own, ...unscoped], scoped }
}

/** Every folder from the top of the file system down to the working folder. */
export function walk(loader: Loader): Stop[] {
  const { run } = loader
  return walkUp(run, run.realCwd)
    .reverse()
    .map((folder) => {
      const project = searched(run, folder, PROJECT_NAMES).map((at) => loader.load(at, 'project'))
      const rules = rulesOf(loader, folder)
      const local = loader.load(run.path.join(folder, LOCAL_NAME), 'local')
      const first = [...project, local].find(([own]) => own && own.state !== 'oversized')?.[0]
      const entries = [...project.flat(), ...rules.unscoped, ...local]
      return { folder, entries, scoped: rules.scoped, claudeFile: first?.file.path }
    })
}

function rulesOf(loader: Loader, folder: string): Rules {
  const { run } = loader
  const rules = run.path.join(folder, RULES)
  const refusal = whyNotSearched(run, folder, RULES)
  if (!refusal) return loadRules(loader, rules, 'project', folder)
  passOver(run, ruleFilesIn(run, rules), refusal, { role: 'rule' })
  return { unscoped: [], scoped: [] }
}

/** The paths of those names that the walk looks at in a folder. The others are noted. */
export function searched(run: Run, folder: string, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const paths = inFolder(run, folder, [name])
    const refusal = whyNotSearched(run, folder, name)
    if (refusal) passOver(run, paths, refusal)
    return refusal ? [] : paths
  })
}

function whyNotSearched(run: Run, folder: string, name: string): Verdict | undefined {
  const { path } = run
  const { top, main, config, realHome } = settingsOf(run).places
  if (top !== undefined && isWithin(path, main, folder) && !isWithin(path, top, folder)) {
    const reason = `The worktree ${run.show(top)} lies inside its main checkout, which then gives only \`CLAUDE.local.md\`.`
    return notRead('in the main checkout', reason)
  }
  if (folder !== realHome || folder === run.realCwd || !name.startsWith('.claude')) return undefined
  if (config === run.inHome('.claude') || config === path.join(realHome, '.claude')) return undefined
  return notRead('personal folder moved', `\`CLAUDE_CONFIG_DIR\` moves the personal folder to ${run.show(config)}.`)
}
