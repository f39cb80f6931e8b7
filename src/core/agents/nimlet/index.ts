import type { Agent, PersonalPlace } from '../../agent-kit/agent'
import { guidance, NAMES } from './guidance'
import { PERSONAL_FOLDERS, PROJECT_FOLDERS, skills } from './skills'

const SYSTEM_FILES = ['.nimlet/SYSTEM.md', '.nimlet/APPEND_SYSTEM.md']

export const nimlet: Agent = {
  id: 'nimlet',
  name: 'nimlet',
  facts: {
    evidence: 'source',
    version: '5a7b90c',
    method:
      'Its instruction, skill, template and trust code was built and called from a driver. No request was captured.',
    walk: 'nimlet takes one file from each folder, from the nearest `.git` down to the working folder.',
    limits: '65,536 bytes for each file.',
    changes: 'None.',
    onRead: 'The files of the folders between the working folder and the file that it reads.',
    takesEffect: 'On the next turn, in plan mode too. Skills need `/reload`.',
    subAgents: 'It has no sub-agents of its own.',
    conflicts: 'It is told to apply less specific files before more specific ones. That is advice: nothing is merged.',
    invokeSkill: 'The model calls `read_skill`, or you type `/skill:NAME`.',
  },
  names: {
    files: ['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md'],
    system: SYSTEM_FILES,
    skills: PROJECT_FOLDERS.map((folder) => `${folder}/skills`),
    commands: PROJECT_FOLDERS.map((folder) => `${folder}/prompts`),
  },
  keys: {
    skills: {
      reads: [],
      ignores: { 'disable-model-invocation': 'Keep the skill in a folder that it does not search.' },
    },
  },
  hallmarks: {
    folders: ['.nimlet', '~/.nimlet', '~/.config/nimlet'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['NIMLET.md'],
  },
  variables: {},
  installed: { commands: ['nimlet'], folders: ['.nimlet'] },
  personal: (run) => [
    ...NAMES.map((name): PersonalPlace => ({
      path: run.inHome('.nimlet', name),
      kind: 'file',
      preferred: name === 'AGENTS.md',
    })),
    ...SYSTEM_FILES.map((name): PersonalPlace => ({ path: run.inHome(name), kind: 'file', role: 'system' })),
    { path: run.inHome('.nimlet/trust.json'), kind: 'file', role: 'settings' },
    ...PERSONAL_FOLDERS.flatMap((folder): PersonalPlace[] => [
      { path: run.inHome(folder, 'skills'), kind: 'skills' },
      { path: run.inHome(folder, 'prompts'), kind: 'commands' },
    ]),
  ],
  guidance,
  skills,
}
