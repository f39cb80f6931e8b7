// Keys that are written for an agent, and that do nothing.
import { withQuotedYaml } from '../../formats/quote-yaml'
import { inGuidance, inSettings, inSkill, settingsFilesOf, type VoidKey } from '../../preview/void-keys'
import { readSkillFile } from '../../skills/skill-file'
import type { SourceFile } from '../../text/source-file'
import type { Audit } from '../audit'
import type { Report } from '../types'

const WORDS = {
  key: ['A key in front matter does nothing', 'Write the key that the agent reads.'],
  unsupported: ['Front matter asks for what the agent does not do', 'Use the agent’s own way of doing this.'],
  yaml: ['Keys are lost because the front matter is not valid', 'Put the value in quotes.'],
  'front-matter': ['Keys are lost because the front matter is not valid', 'Fix the YAML.'],
  setting: ['A setting does nothing', 'Correct the key in a text editor.'],
  table: [
    'A setting is under the wrong table',
    'In TOML, a key belongs to the last `[table]` above it, even after a blank line.',
  ],
  unseen: [
    'Front matter is read as ordinary text',
    'Make `---` the file’s very first line, and end the keys with another `---`.',
  ],
  manual: ['A rule has no front matter', 'Say when it applies, unless you mean to name it each time.'],
  entry: ['An entry in the settings does nothing', 'Correct the entry in a text editor.'],
} as const

export function* voidKeys(audit: Audit): Iterable<Report | undefined> {
  for (const file of audit.arrivingFiles()) {
    for (const { agent, visit, source } of audit.readersOf(file.realPath))
      yield* inGuidance(visit.agent, file, source).map((key) => reportOf(key, agent, file, visit.cwd))
    yield
  }
  yield* droppedRules(audit)
  yield* faultyRules(audit)
  yield* inSkills(audit)
  yield* inSettingsFiles(audit)
}

/** Rules that an agent drops, because their front matter does not tell it when they apply. */
function* droppedRules(audit: Audit): Iterable<Report> {
  for (const [path, uses] of audit.uses) {
    if (/[\\/]readme\.md$/i.test(path)) continue
    const dropping = uses.filter(({ source }) => source.problem === 'no-trigger' && source.plugin === undefined)
    for (const { agent, visit, source } of new Map(dropping.reverse().map((use) => [use.agent, use])).values()) {
      yield {
        id: 'no-effect',
        agent,
        path,
        line: 1,
        folder: visit.cwd,
        cause: 'trigger',
        title: () => 'A rule does not say when it applies',
        message: (who, s) => `${who} do${s && 'es'} not apply ${audit.show(source.path)}.`,
        reason: source.reason,
        advice: 'Fix its front matter.',
      }
    }
  }
}

/** Files that an agent drops whole for a fault in their front matter. */
function* faultyRules(audit: Audit): Iterable<Report> {
  for (const [path, uses] of audit.uses) {
    const dropping = uses.filter(({ source }) => source.problem === 'front-matter')
    for (const { agent, visit, source } of new Map(dropping.reverse().map((use) => [use.agent, use])).values()) {
      const file = audit.open(path)
      const cause = file && readSkillFile(file.text).error && quotesMend(file) ? 'yaml' : 'front-matter'
      yield {
        id: 'no-effect',
        agent,
        path,
        line: 1 + Number(/its line (\d+)/.exec(source.reason)?.[1] ?? 0),
        folder: visit.cwd,
        cause,
        title: () => 'A file is dropped because its front matter is not valid',
        message: (who, s) => `${who} do${s && 'es'} not send ${audit.show(source.path)}.`,
        reason: source.reason,
        advice: WORDS[cause][1],
      }
    }
  }
}

function* inSkills(audit: Audit): Iterable<Report | undefined> {
  const indexed = audit.index.files.filter(({ kind, isAside }) => (kind === 'skill' || kind === 'command') && !isAside)
  const own = new Set(indexed.map(({ path }) => path))
  if (own.size === 0) return
  for (const view of audit.viewsAt([...own], ({ keys }) => keys?.skills !== undefined)) {
    for (const skill of view.skills().found) {
      const file = skill.path && own.has(skill.path) && skill.plugin === undefined && audit.open(skill.path)
      if (file) yield* inSkill(view.agent, file, skill).map((key) => reportOf(key, view.agent.id, file, view.place.cwd))
    }
    yield
  }
}

function* inSettingsFiles(audit: Audit): Iterable<Report | undefined> {
  for (const view of audit.viewsAt(audit.index.settings, ({ keys }) => keys?.settings !== undefined)) {
    for (const { path, isPersonal } of settingsFilesOf(view)) {
      const file = isPersonal === audit.isPersonal && audit.open(path)
      if (!file) continue
      for (const key of inSettings(view, file, isPersonal))
        yield { ...reportOf(key, view.agent.id, file, view.place.cwd), path, isInSettings: true }
    }
    yield
  }
}

function reportOf(
  { key, line, message, remedy, cause: given }: VoidKey,
  agent: string,
  file: SourceFile,
  folder: string,
): Report {
  const isQuotable = given === 'front-matter' && quotesMend(file)
  const cause = isQuotable ? 'yaml' : given
  const [title, advice] = WORDS[cause]
  return {
    id: 'no-effect',
    severity: cause === 'manual' ? 'note' : undefined,
    agent,
    path: file.realPath,
    line,
    isOfLine: true,
    text: key,
    folder,
    cause,
    title: () => title,
    message,
    reason: remedy,
    advice,
  }
}

function quotesMend({ text }: SourceFile): boolean {
  return readSkillFile(withQuotedYaml(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'))).fields !== undefined
}
