import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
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
import { transcripts } from './transcript'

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
  pathVariables: { ProgramData: 'one', CODEX_HOME: 'one' },
  installed: { commands: ['codex'], folders: ['.codex'] },
  remedies,
  transcripts,
  personal(run) {
    const own = (name: string): string => run.path.join(codexHome(run), name)
    return personalPlaces({
      files: NAMES.map(own),
      preferred: own('AGENTS.md'),
      settings: [userConfig(run), own('hooks.json')],
      skills: personalSkillFolders(run),
      subAgents: [own('agents')],
      plugins: [pluginCache(run)],
    })
  },
  guidance,
  skills,
  plugins: (run) => pluginsOf(run).map(({ plugin }) => plugin),
  extras: (run) => [...settingTexts(run), ...roles(run), ...hooks(run), ...servers(run)],
}
