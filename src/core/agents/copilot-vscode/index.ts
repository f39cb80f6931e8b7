import type { Agent, PersonalPlace } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { guidance } from './guidance'
import { KEYS } from './keys'
import { AGENTS, foldersOf, profilePrompts, PROMPTS, RULES, SKILLS, type Kind } from './places'
import { remedies } from './remedies'
import { settingTexts } from './setting-texts'
import { EDITIONS, PROJECT_SETTINGS, settingsAt, settingsFiles } from './settings'
import { skills } from './skills'
import { subAgents } from './sub-agents'

export const copilotVscode: Agent = {
  id: 'copilot-vscode',
  name: 'Copilot in VS Code',
  facts: {
    evidence: 'program',
    version: '1.139.1, Local harness',
    method:
      'The open-source build ran signed out, and its requests to a mock model were recorded. For the Copilot harness, see Copilot CLI.',
    walk: 'Copilot in VS Code takes every name that it knows from the open folder. Parent folders and subfolders each need a setting.',
    limits: 'None on a file. A skill’s description is cut at 1,024 characters.',
    changes: 'It trims each file, keeps front matter, and sends equal texts once. `@path` is not an import.',
    onRead: 'Nothing. The model is asked to open the listed rules that fit. A file that you attach brings its rules.',
    takesEffect: 'Not known. Start a new chat to be sure.',
    subAgents: 'They collect instructions by the same rules.',
    conflicts: 'The text around the files gives each one’s path, and gives none of them priority.',
    invokeSkill: 'The model opens the file, or you type `/NAME`.',
  },
  names: {
    files: ['AGENTS.md', '.github/copilot-instructions.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
    rules: [
      { folder: '.github/instructions', ending: '.instructions.md', scope: { key: 'applyTo' } },
      { folder: '.claude/rules', ending: '.md', scope: { key: 'paths' } },
    ],
    settings: [PROJECT_SETTINGS],
    isEditor: true,
    skills: SKILLS.project,
    commands: PROMPTS.project,
    commandEnding: '.prompt.md',
    subAgents: AGENTS.project.map((folder) => ({ folder, ending: '.md' })),
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.copilot', '~/.copilot'],
    sharedFolders: ['.github', '~/.github', '.vscode', '.agents', '~/.agents'],
    files: ['copilot-instructions.md', 'COPILOT.md'],
  },
  variables: {},
  installed: { commands: [], folders: [], profiles: EDITIONS },
  remedies,
  personal,
  guidance,
  skills,
  extras: (run) => [...subAgents(run), ...settingTexts(run)],
}

function personal(run: Run): PersonalPlace[] {
  // A project's settings cannot make a folder personal, nor can one be that holds the project or the home folder.
  const isOwn = ({ setting, personal: usual }: Kind, written: string, at: string): boolean =>
    written === '' ||
    usual.includes(written) ||
    (settingsAt(run, setting, written)[0]?.scope === 'personal' &&
      ![run.home, run.place.project].some((inner) => isWithin(run.path, at, inner)) &&
      !isWithin(run.path, run.place.project, at))
  const folders = (kind: Kind): string[] =>
    foldersOf(run, kind)
      .filter(({ scope, glob, written, path }) => scope === 'personal' && !glob && isOwn(kind, written, path))
      .map(({ path }) => path)
  return personalPlaces({
    files: [run.inHome('.copilot', 'copilot-instructions.md'), run.inHome('.claude', 'CLAUDE.md')],
    rules: folders(RULES),
    settings: [settingsFiles(run).personal],
    skills: folders(SKILLS),
    // The profile's folder is there already, as one of rules.
    commands: folders({ ...PROMPTS, isInProfile: false }),
    subAgents: folders({ ...AGENTS, isInProfile: false }),
  }).map((own) =>
    own.path === profilePrompts(run) ? { ...own, endings: { '.prompt.md': 'command', '.agent.md': 'sub-agent' } } : own,
  )
}
