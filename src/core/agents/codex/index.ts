import type { Agent, PersonalPlace } from '../../agent-kit/agent'
import { codexHome, userConfig } from './config'
import { guidance, NAMES } from './guidance'
import { remedies } from './remedies'
import { personalSkillFolders } from './skill-folders'
import { skills } from './skills'

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  facts: {
    evidence: 'program',
    version: '0.177.3',
    method: 'Requests from `codex exec` to a mock model were captured on Linux, with plugins off.',
    walk: 'Codex takes one file from each folder, from the nearest `.git` (or what `project_root_markers` names) down to the working folder.',
    limits:
      '32,768 bytes for all of a project’s files together, unless `project_doc_max_bytes` says otherwise. The personal file has no limit.',
    changes: 'Trims the personal file. Nothing tells the model where a file begins, or that one was cut.',
    onRead: 'Nothing.',
    takesEffect: 'In the next session. An edit to the personal file arrives with the next request.',
    subAgents: 'They get the same guidance and the same skill list.',
    conflicts: 'The model gets the texts in order, the personal file first and the nearest last. Nothing is merged.',
    invokeSkill: 'The model opens the file, or you type `$NAME`. By default it sees names, but no descriptions.',
  },
  names: {
    files: ['AGENTS.md', 'AGENTS.override.md'],
    settings: ['.codex/config.toml'],
    skills: ['.agents/skills', '.codex/skills'],
  },
  variables: {
    ProgramData: 'On Windows, holds the system-wide config files.',
    CODEX_HOME: 'Moves `~/.codex`, with the personal file, the config and the skills in it.',
  },
  installed: { commands: ['codex'], folders: ['.codex'] },
  remedies,
  personal: (run) => [
    ...NAMES.map((name): PersonalPlace => ({
      path: run.path.join(codexHome(run), name),
      kind: 'file',
      preferred: name === 'AGENTS.md',
    })),
    { path: userConfig(run), kind: 'file', role: 'settings' },
    ...personalSkillFolders(run).map((path): PersonalPlace => ({ path, kind: 'skills' })),
  ],
  guidance,
  skills,
}
