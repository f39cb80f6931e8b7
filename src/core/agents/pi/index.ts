import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { extensions, servers } from './extras'
import { guidance, NAMES, SYSTEM_NAMES } from './guidance'
import { KEYS } from './keys'
import { packagesOf } from './packages'
import { remedies } from './remedies'
import { agentFolder } from './settings'
import { skills } from './skills'
import { transcripts } from './transcript'

export const pi: Agent = {
  id: 'pi',
  name: 'pi',
  facts: {
    evidence: 'program',
    version: '1.10.0',
    method: 'Requests from `pi --print` to a mock model were captured on Linux.',
    walk: 'pi takes one file from each folder, from the top of the file system down to the working folder.',
    limits: 'None.',
    changes: 'Removes a byte-order mark, and labels each file with its full path.',
    onRead: 'Nothing.',
    takesEffect: 'In the next session, or after `/reload`.',
    subAgents: 'It has none, unless an extension adds them.',
    conflicts: 'The model gets the texts in order, the personal file first and the nearest last. Nothing is merged.',
    invokeSkill: 'The model opens the file with `read`, or you type `/skill:NAME`.',
  },
  names: {
    files: ['AGENTS.md', ...NAMES.filter((name) => name !== 'AGENTS.md')],
    system: SYSTEM_NAMES.map((name) => `.pi/${name}`),
    settings: ['.pi/settings.json', '.pi/mcp.json'],
    skills: ['.agents/skills', '.pi/skills'],
    plugins: ['.pi/npm', '.pi/git'],
  },
  keys: KEYS,
  hallmarks: {
    folders: ['.pi', '.pi/agent', '~/.pi', '~/.pi/agent', '~/.pi/agents', '~/.config/pi', '~/.config/pi/agent'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['PI.md'],
  },
  variables: { PI_CODING_AGENT_DIR: 'Moves `~/.pi/agent`, with the personal files, settings and skills in it.' },
  pathVariables: { PI_CODING_AGENT_DIR: 'one' },
  installed: { commands: ['pi'], folders: ['.pi'] },
  remedies,
  transcripts,
  personal(run) {
    const folder = agentFolder(run)
    const own = (name: string): string => run.path.join(folder, name)
    // Where case is ignored, `AGENTS.MD` is only another spelling of `AGENTS.md`.
    const isRespelling = (name: string): boolean =>
      name.endsWith('.MD') && run.files.isSameEntry(own(name), own(name.replace('.MD', '.md')))
    return personalPlaces({
      files: NAMES.filter((name) => !isRespelling(name)).map(own),
      preferred: own('AGENTS.md'),
      system: SYSTEM_NAMES.map(own),
      settings: ['settings.json', 'trust.json', 'mcp.json'].map(own),
      skills: [own('skills'), run.inHome('.agents', 'skills')],
      plugins: ['npm', 'git'].map(own),
    })
  },
  guidance,
  skills,
  plugins: (run) => packagesOf(run).map(({ plugin }) => plugin),
  extras: (run) => [...extensions(run), ...servers(run)],
}
