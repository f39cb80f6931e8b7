import type { Agent, PersonalPlace } from '../../agent-kit/agent'
import { codexHome, userConfig } from './config'
import { guidance, NAMES } from './guidance'
import { hooks } from './hooks'
import { KEYS } from './keys'
import { pluginCache, pluginsOf } from './plugins'
import { remedies } from './remedies'
import { roles } from './roles'
import { servers } from './servers'
import { settingTexts } from './setting-texts'
import { personalSkillFolders } from './skill-folders'
import { skills } from './skills'

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  facts: {
    evidence: 'program',
    version: '0.177.3',
    method: 'Requests from `codex exec` to a mock model were captured on Linux.',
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
    settings: ['.codex/config.toml', '.codex/hooks.json'],
    skills: ['.agents/skills', '.codex/skills'],
    subAgents: [{ folder: '.codex/agents', ending: '.toml' }],
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.codex', '~/.codex', '~/.config/codex'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['CODEX.md', 'AGENTS.override.md'],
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
    { path: run.path.join(codexHome(run), 'hooks.json'), kind: 'file', role: 'settings' },
    { path: run.path.join(codexHome(run), 'agents'), kind: 'sub-agents' },
    { path: pluginCache(run), kind: 'plugins' },
  ],
  guidance,
  skills,
  plugins: (run) => pluginsOf(run).map(({ plugin }) => plugin),
  extras: (run) => [...settingTexts(run), ...roles(run), ...hooks(run), ...servers(run)],
}
