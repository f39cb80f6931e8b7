import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { guidance } from './guidance'
import { INSTALLED, mayLookAt } from './installed'
import { KEYS } from './keys'
import { agentPluginFolder, ONE_DRIVES, personalFile, personalFolders, RULE_FOLDERS, settingsFile } from './places'
import { agentPlugins, codePlugins, extras } from './plugins'
import { skills } from './skills'

export const cline: Agent = {
  id: 'cline',
  name: 'Cline',
  facts: {
    evidence: 'program',
    version: 'CLI 3.0.76',
    method:
      'Requests from `cline --act` to a mock model were captured on Linux. The editor extension was not run: by its source, its new engine does the same, and its old engine differs.',
    walk: 'Cline takes rules from the working folder alone, and skills and workflows from the top of the repository alone.',
    limits: 'None on rules. A skill that is loaded loses its middle past 8,000 characters.',
    changes:
      'Removes front matter, trims each file and heads it with its name. A file with faulty front matter is dropped.',
    onRead: 'Nothing. A rule with `paths` is always sent.',
    takesEffect: 'With your next message. Changes to skills apply at once.',
    subAgents: 'A sub-agent gets the rules as they are when it starts, and the same skills.',
    conflicts: 'The rules are sorted by name. Of two with one name, your own replaces the project’s.',
    invokeSkill: 'The model sees only its name, and loads it with the `skills` tool. You can type `/NAME`.',
  },
  names: {
    files: ['AGENTS.md', '.clinerules'],
    rules: RULE_FOLDERS.map((folder) => ({ folder, ending: '.md', isFlat: true })),
    skills: ['.agents/skills', '.cline/skills', '.clinerules/skills', '.claude/skills'],
    commands: ['.clinerules/workflows', '.cline/workflows'],
    plugins: ['.cline/plugins'],
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.cline', '.clinerules', '~/.cline', '~/.clinerules', '~/Documents/Cline'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['.clinerules', 'CLINE.md'],
  },
  variables: {
    CLINE_DIR: 'Moves `~/.cline`, with the rules, skills, workflows and settings in it.',
    CLINE_DATA_DIR: 'Moves `~/.cline/data`, with the settings in it.',
    ...Object.fromEntries(ONE_DRIVES.map((name) => [name, 'Adds the rules in its `Documents/Cline/Rules`.'])),
  },
  pathVariables: { CLINE_DIR: 'one', CLINE_DATA_DIR: 'one' },
  installed: INSTALLED,
  remedies: {
    switchPlugin(run, { name, folder }, isOn) {
      const state = agentPlugins(run).find((each) => each.folder === folder)?.state
      if (state !== (isOn ? 'disabled' : 'loaded')) return undefined
      const action = isOn ? 'remove' : 'append'
      return { path: settingsFile(run), format: 'json', keys: ['disabledAgentPlugins'], action, value: name }
    },
  },
  unreadTranscripts: 'Cline’s sessions do not hold its rules or its list of skills, and Foreword does not read them.',
  personal(run) {
    const folders = personalFolders(run)
    const plugins = [agentPluginFolder(run), ...folders.plugins]
    const places = personalPlaces({ ...folders, plugins, files: [personalFile(run)], settings: [settingsFile(run)] })
    return places
      .filter(({ path }) => mayLookAt(run, path))
      .map((own) => {
        if (own.kind !== 'rules' && own.kind !== 'commands') return own
        const kind = own.kind === 'rules' ? 'rule' : 'command'
        return { ...own, endings: { '.markdown': kind, '.txt': kind } }
      })
  },
  guidance,
  skills,
  plugins: (run) => [...agentPlugins(run), ...codePlugins(run)],
  extras,
}
