import type { Agent, PersonalPlace } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { guidance } from './guidance'
import { KEYS } from './keys'
import { configFolder, foldersIn, formerPersonalFile, NAMES, PERSONAL_NAME } from './places'
import { pluginsOf } from './plugins'
import { hooks, servers } from './programs'
import { remedies } from './remedies'
import { EXTRA_FOLDERS, RULE_FOLDERS } from './rules'
import { configFile, PROJECT_SETTINGS, settingsFile, skillSettings } from './settings'
import { COMMAND_FOLDER, personalSkillFolders, SKILL_FOLDERS, skills } from './skills'
import { AGENT_FOLDERS, personalAgentFolder, subAgents } from './sub-agents'
import { transcripts } from './transcript'

export const copilotCli: Agent = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  facts: {
    evidence: 'program',
    version: '1.0.102',
    method: 'The released program ran offline, with no login, and its requests to a mock model were recorded.',
    walk: 'Copilot CLI takes every name that it knows from the top of the repository, the working folder and the folders between.',
    limits: 'None on a file. The imports of each stop at 8 levels, 64 files and 512 KiB.',
    changes: 'It deletes invisible characters, adds each import after its `@path`, and sends equal texts once.',
    onRead:
      'The rules that match a file that it views, and the guidance of the folders above that file that it has not seen.',
    takesEffect: 'In a new or resumed session, according to its docs.',
    subAgents: '`general-purpose` gets the guidance and the skills, `task` only the skills, and `explore` neither.',
    conflicts:
      'The text around the files gives none of them priority, and does not say which file a text at the start came from.',
    invokeSkill: 'The model calls `skill`, or you type `/NAME`.',
  },
  names: {
    files: [...new Set(['AGENTS.md', ...NAMES])],
    rules: RULE_FOLDERS,
    skills: SKILL_FOLDERS,
    commands: [COMMAND_FOLDER],
    settings: PROJECT_SETTINGS,
    subAgents: AGENT_FOLDERS.map((folder) => ({ folder, ending: '.md' })),
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.copilot', '~/.copilot', '~/.config/copilot'],
    sharedFolders: ['.github', '~/.github', '.vscode', '.agents', '~/.agents'],
    files: [PERSONAL_NAME, 'COPILOT.md'],
  },
  subAgentsWithout: { guidance: ['task', 'explore'], skills: ['explore'] },
  variables: {
    COPILOT_HOME: 'Takes the place of `~/.copilot`, and switches `~/.agents/skills` off.',
    COPILOT_CUSTOM_INSTRUCTIONS_DIRS:
      'More folders of rules, separated by commas. An `AGENTS.md` there is only listed.',
    COPILOT_SKILLS_DIRS: 'More folders of skills, separated by commas.',
    SKILL_CHAR_BUDGET: 'How many characters the listing of skills may take, in place of 15,000.',
    XDG_CONFIG_HOME: 'A personal file in its `.copilot` is put in `~/.copilot`, if that has none.',
  },
  pathVariables: {
    COPILOT_HOME: 'one',
    COPILOT_CUSTOM_INSTRUCTIONS_DIRS: 'commas',
    COPILOT_SKILLS_DIRS: 'commas',
    XDG_CONFIG_HOME: 'one',
  },
  installed: { commands: ['copilot'], folders: ['.copilot'] },
  remedies,
  transcripts,
  personal,
  guidance,
  skills,
  plugins: pluginsOf,
  extras: (run) => [...subAgents(run), ...hooks(run), ...servers(run)],
}

function personal(run: Run): PersonalPlace[] {
  const config = configFolder(run)
  const former = formerPersonalFile(run)
  // A folder that a setting names may be part of this project, or hold it, and is then not personal.
  const isApart = (folder: string): boolean =>
    !isWithin(run.path, folder, run.place.project) && !isWithin(run.path, run.place.project, folder)
  const ruleFolders = [run.path.join(config, 'instructions'), ...foldersIn(run, EXTRA_FOLDERS).filter(isApart)]
  const added = [...foldersIn(run, 'COPILOT_SKILLS_DIRS'), ...skillSettings(run).folders].filter(isApart)
  return personalPlaces({
    files: [run.path.join(config, PERSONAL_NAME), ...(former === undefined ? [] : [former])],
    rules: ruleFolders,
    settings: [settingsFile(run), configFile(run)],
    skills: [...personalSkillFolders(run), ...added],
    subAgents: [personalAgentFolder(run)],
    plugins: [run.path.join(config, 'installed-plugins')],
  })
}
