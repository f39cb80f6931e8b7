import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import type { Skill } from '../../agent-kit/types'
import { isWithin } from '../../disk/paths'
import { extras } from './extras'
import { guidance } from './guidance'
import { KEYS } from './keys'
import { isMemory, memoryFile } from './memory'
import { importLine } from './mentions'
import { otherMemories } from './other-memories'
import { AGENTS_NAMES, LOCAL_NAME, PROJECT_NAMES, RULES } from './places'
import { plugins } from './plugins'
import { personalPluginsFolder } from './plugins/marketplaces'
import { switchPlugin } from './plugins/switch'
import { MODE_KEYS, settingsOf } from './settings'
import { skills } from './skills'
import { transcripts } from './transcript'

/** `skillOverrides` does nothing to a plugin's skill, and is not known to reach a workflow. */
function takesOverride({ plugin, path }: Skill): boolean {
  return plugin === undefined && !path?.endsWith('.js')
}

export const claudeCode: Agent = {
  id: 'claude-code',
  name: 'Claude Code',
  facts: {
    evidence: 'program',
    version: '2.1.358',
    method: 'The released program ran in print mode on Linux, and a mock model recorded its requests.',
    walk: 'Claude Code takes the CLAUDE files and rules of every folder from the top of the disk down to the working folder. By default it reads `AGENTS.md` only if none of those folders has a CLAUDE file.',
    limits:
      'A file over 4 MiB is skipped, and imports end after 4 hops. Auto memory is cut at 200 lines or 25,000 characters. The list of skills has 30,000 characters with the default model; past that, the least used lose their descriptions.',
    changes:
      'Removes front matter and HTML comments that begin a block. Each `@path` adds that file after its importer.',
    onRead:
      'The files and rules of the folders between the working folder and the file that it reads, and any rule whose `paths` match that file.',
    takesEffect: 'In a new session, or after `/compact`. Changes to skills apply at once.',
    subAgents: 'General-purpose and custom sub-agents get the guidance. `Explore` and `Plan` get only the skills.',
    conflicts:
      'The model gets every text, personal files first and the nearest last, and is told to obey. Nothing is merged.',
    invokeSkill: 'The model calls the `Skill` tool, or you type `/NAME`.',
  },
  names: {
    files: [...PROJECT_NAMES, LOCAL_NAME, ...AGENTS_NAMES],
    rules: [{ folder: RULES, ending: '.md', scope: { key: 'paths' } }],
    settings: ['.claude/settings.json', '.claude/settings.local.json'],
    skills: ['.claude/skills'],
    commands: ['.claude/commands'],
    subAgents: [{ folder: '.claude/agents', ending: '.md' }],
    styles: ['.claude/output-styles'],
  },
  keys: KEYS,
  hallmarks: { folders: ['.claude', '~/.claude', '~/.config/claude'], files: ['CLAUDE.md', LOCAL_NAME] },
  subAgentsWithout: { guidance: ['Explore', 'Plan'] },
  variables: {
    CLAUDE_CONFIG_DIR: 'Moves the personal folder and `.claude.json`.',
    CLAUDE_CODE_PROJECT_DIR_NAME: 'With `CLAUDE_CONFIG_DIR`, names the folder that holds the project’s auto memory.',
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '`1` turns off all guidance and memory. Skills stay.',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '`1` turns off auto memory.',
    CLAUDE_CODE_PLUGIN_CACHE_DIR: 'Moves the folder of installed plugins and their records.',
    CLAUDE_CODE_PLUGIN_DIRS: 'Folders that load as plugins, before all others.',
    ANTHROPIC_MODEL: 'Names the model, which sets the budget of the skill listing.',
    CLAUDE_CODE_DISABLE_1M_CONTEXT: '`1` shrinks the window, and the budget of the skill listing with it.',
    SLASH_COMMAND_TOOL_CHAR_BUDGET: 'Sets the budget of the skill listing.',
  },
  pathVariables: { CLAUDE_CONFIG_DIR: 'one', CLAUDE_CODE_PLUGIN_CACHE_DIR: 'one', CLAUDE_CODE_PLUGIN_DIRS: 'list' },
  installed: { commands: ['claude'], folders: ['.claude'] },
  remedies: {
    importLine,
    switchPlugin,
    readName(run, name, scope) {
      if (scope !== 'personal' || !AGENTS_NAMES.includes(name)) return undefined
      const path = settingsOf(run).personalFile
      return { path, format: 'json', keys: [...MODE_KEYS], action: 'set', value: 'claude-md-and-agents-md' }
    },
    turnOffSkill(run, skill) {
      if (!takesOverride(skill)) return undefined
      const { places, personalFile, localFile, managedFiles } = settingsOf(run)
      const keys = ['skillOverrides', skill.name]
      const decider = settingsOf(run).get(...keys)?.path
      if (decider && managedFiles.includes(decider)) return undefined
      // The local file reaches every folder of the project, and overrules the other two.
      const isPersonal =
        isWithin(run.path, places.config, skill.path ?? '') && (decider ?? personalFile) === personalFile
      return { path: isPersonal ? personalFile : localFile, format: 'json', keys, action: 'set', value: 'off' }
    },
    turnOnSkill(run, skill) {
      if (!takesOverride(skill)) return []
      const settings = settingsOf(run)
      const keys = ['skillOverrides', skill.name]
      return settings
        .getAll(...keys)
        .filter(({ path, value }) => value === 'off' && !settings.managedFiles.includes(path))
        .map(({ path }) => ({ path, format: 'json', keys, action: 'unset' }))
    },
    renameSkill(run, skill, name) {
      const settings = settingsOf(run)
      return settings
        .getAll('skillOverrides', skill.name)
        .filter(({ path }) => !settings.managedFiles.includes(path))
        .map(({ path, value }) => ({
          give: { path, format: 'json', keys: ['skillOverrides', name], action: 'set', value },
          drop: { path, format: 'json', keys: ['skillOverrides', skill.name], action: 'unset' },
        }))
    },
  },
  isMemory,
  otherMemories,
  transcripts,
  personal(run) {
    const { places, personalFile } = settingsOf(run)
    const inConfig = (name: string): string => run.path.join(places.config, name)
    return personalPlaces({
      files: [inConfig('CLAUDE.md')],
      rules: [inConfig('rules')],
      memory: [memoryFile(run)],
      settings: [personalFile, places.state],
      skills: [inConfig('skills')],
      commands: [inConfig('commands')],
      subAgents: [inConfig('agents')],
      styles: [inConfig('output-styles')],
      plugins: [personalPluginsFolder(run)],
    })
  },
  guidance,
  skills,
  plugins,
  extras,
}
