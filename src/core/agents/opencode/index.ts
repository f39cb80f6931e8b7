import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { AGENT_FOLDERS } from './agent-files'
import { CONFIG_NAMES, personalConfigs } from './config'
import { extras } from './extras'
import { guidance } from './guidance'
import { KEYS } from './keys'
import { configFolder, NAMES, pathInVariable, personalDotFolders, personalFiles } from './places'
import { plugins } from './plugins'
import { remedies } from './remedies'
import { OWN_FOLDERS, skills } from './skills'

const EXTERNAL_SKILLS = ['.claude/skills', '.agents/skills']

export const opencode: Agent = {
  id: 'opencode',
  name: 'opencode',
  facts: {
    evidence: 'program',
    version: '1.19.5',
    method: 'The released program was run on Linux against a mock model, and its requests were recorded.',
    walk: 'opencode picks one name, `AGENTS.md` or else `CLAUDE.md` or else `CONTEXT.md`, and takes every such file from the working folder up to the top of the repository. Its `instructions` setting adds more.',
    limits: 'None.',
    changes: 'Drops a byte-order mark, and nothing else.',
    onRead:
      'One file from each folder between the text file that it reads and the working folder, nearest first. Other tools attach nothing.',
    takesEffect: 'With the next request, even within a turn. Config and skills need a restart.',
    subAgents: 'Its `explore` sub-agent gets the same guidance, but no list of skills.',
    conflicts:
      'The model gets the personal file, then the project’s with the nearest first, then `instructions`. Nothing is merged.',
    invokeSkill: 'The model calls the `skill` tool, or you type `/NAME`.',
  },
  names: {
    files: NAMES,
    settings: CONFIG_NAMES.flatMap((name) => [name, `.opencode/${name}`]),
    skills: ['.opencode/skills', '.opencode/skill', ...EXTERNAL_SKILLS],
    subAgents: ['.opencode/agents', '.opencode/agent'].map((folder) => ({ folder, ending: '.md' })),
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.opencode', '~/.opencode', '~/.config/opencode'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['OPENCODE.md'],
  },
  subAgentsWithout: { skills: ['explore'] },
  unreadTranscripts: 'opencode keeps its runs in an SQLite file, which Foreword does not read.',
  variables: {
    XDG_CONFIG_HOME: 'Moves the config folder.',
    OPENCODE_CONFIG_DIR: 'Moves the personal `AGENTS.md`, and adds a folder of config files and skills.',
    OPENCODE_CONFIG: 'Names one more config file.',
    OPENCODE_CONFIG_CONTENT: 'Holds config text, which overrides your files and the project’s.',
    OPENCODE_DISABLE_PROJECT_CONFIG:
      'Leaves out the project’s guidance at the start, its config files and its `.opencode` folders.',
    OPENCODE_DISABLE_CLAUDE_CODE: 'Leaves out every `CLAUDE.md` and `.claude/skills`.',
    OPENCODE_DISABLE_CLAUDE_CODE_PROMPT: 'Leaves out every `CLAUDE.md`, the project’s too.',
    OPENCODE_DISABLE_CLAUDE_CODE_SKILLS: 'Leaves out `.claude/skills`.',
    OPENCODE_DISABLE_EXTERNAL_SKILLS: 'Leaves out `.claude/skills` and `.agents/skills`.',
    ProgramData: 'On Windows, holds the system-wide config files.',
  },
  pathVariables: { ProgramData: 'one', XDG_CONFIG_HOME: 'one', OPENCODE_CONFIG_DIR: 'one', OPENCODE_CONFIG: 'one' },
  installed: { commands: ['opencode'], folders: ['.config/opencode', '.opencode'] },
  remedies,
  personal(run) {
    const inEach = (folders: string[], names: string[]): string[] =>
      folders.flatMap((folder) => names.map((name) => run.path.join(folder, name)))
    const dotFolders = personalDotFolders(run)
    const settings = [
      personalConfigs(run),
      pathInVariable(run, 'OPENCODE_CONFIG') ?? [],
      inEach(dotFolders, CONFIG_NAMES),
    ].flat()
    const skillFolders = [
      ...inEach([configFolder(run), ...dotFolders], OWN_FOLDERS),
      ...inEach([run.home], EXTERNAL_SKILLS),
    ]
    const subAgents = inEach([configFolder(run), ...dotFolders], [...AGENT_FOLDERS].reverse())
    return personalPlaces({ files: personalFiles(run), settings, skills: skillFolders, subAgents })
  },
  guidance,
  skills,
  plugins,
  extras,
}
