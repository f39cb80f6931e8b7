import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { basePrompt } from './base-prompt'
import { enablementFile } from './enablement'
import { plugins } from './extensions'
import { memoryFolder, namesIn, otherMemories } from './files'
import { guidance } from './guidance'
import { KEYS } from './keys'
import { DEFAULT_NAME, inPersonal } from './places'
import { hooks, servers } from './programs'
import { remedies } from './remedies'
import { personalSettings } from './settings'
import { personalSkillFolders, SKILL_FOLDERS, skills } from './skills'
import { SUB_AGENT_FOLDER, subAgents } from './sub-agents'
import { transcripts } from './transcript'
import { trustFile } from './trust'

export const geminiCli: Agent = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  facts: {
    evidence: 'program',
    version: '0.72.0',
    method: 'The released program was run on Linux against a mock model, and its requests were recorded.',
    walk: 'Gemini CLI takes `GEMINI.md`, and any names in `context.fileName`, from each folder from the nearest `.git` down to the working folder. It sends them sorted by path.',
    limits: 'None on size. Imports go five levels deep.',
    changes:
      'Trims each file and expands `@path` imports; one that fails becomes an error comment. Runs of blank lines shrink in personal files and private memory.',
    onRead:
      'The files not yet loaded in the folders down to the one where it reads, lists, writes or edits, once in a session.',
    takesEffect: 'In the next session, or after `/memory reload`.',
    subAgents: 'Its `codebase_investigator` gets the same guidance, but no list of skills.',
    conflicts:
      'Personal files go in the system instruction, and the project’s in the first user message. Nothing is merged.',
    invokeSkill: 'The model calls `activate_skill` with `NAME`.',
  },
  names: {
    files: [DEFAULT_NAME],
    settings: ['.gemini/settings.json'],
    skills: SKILL_FOLDERS,
    subAgents: [{ folder: SUB_AGENT_FOLDER, ending: '.md' }],
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.gemini', '~/.gemini', '~/.config/gemini'],
    sharedFolders: ['.agents', '~/.agents'],
    files: [DEFAULT_NAME],
  },
  subAgentsWithout: { skills: ['codebase_investigator'] },
  variables: {
    GEMINI_CLI_HOME: 'Stands in for the home folder, so it moves both `.gemini` and `.agents`.',
    GEMINI_SYSTEM_MD: '`1` puts `.gemini/system.md` in the place of the built-in prompt. A path names another file.',
    GEMINI_CLI_TRUST_WORKSPACE: '`true` or `false` decides whether the working folder is trusted.',
    GEMINI_CLI_TRUSTED_FOLDERS_PATH: 'Moves the file of trusted folders.',
  },
  pathVariables: { GEMINI_CLI_HOME: 'one', GEMINI_CLI_TRUSTED_FOLDERS_PATH: 'one' },
  installed: { commands: ['gemini'], folders: ['.gemini'] },
  remedies,
  transcripts,
  personal(run) {
    const memory = memoryFolder(run)
    return personalPlaces({
      files: namesIn(run, inPersonal(run)),
      preferred: inPersonal(run, DEFAULT_NAME),
      memory: memory ? [run.path.join(memory, 'MEMORY.md')] : [],
      settings: [personalSettings(run), trustFile(run), enablementFile(run)],
      skills: personalSkillFolders(run),
      subAgents: [inPersonal(run, 'agents')],
      plugins: [inPersonal(run, 'extensions')],
    })
  },
  otherMemories,
  guidance,
  skills,
  plugins,
  extras: (run) => [basePrompt(run) ?? [], subAgents(run), hooks(run), servers(run)].flat(),
}
