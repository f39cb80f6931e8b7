import type { Agent } from '../../agent-kit/agent'
import { guidance, personalFolder } from './guidance'
import { expandMessage } from './message'
import { PROJECT_SKILLS, skills } from './skills'

export const raunen: Agent = {
  id: 'raunen',
  name: 'raunen',
  facts: {
    evidence: 'source',
    version: '0.7.0 (d922194)',
    method:
      'It was built with a driver in place of its terminal interface, and its requests to a mock model were captured.',
    walk: 'raunen reads `AGENTS.md` in each folder from just below the home folder down to the working folder.',
    limits: '32,768 bytes for each file and 65,536 in all. The nearest file loses first.',
    changes: 'Trims white space at both ends.',
    onRead: 'Nothing is attached.',
    takesEffect: 'After a restart.',
    subAgents: 'They get the same guidance.',
    conflicts: 'A fixed paragraph introduces the files, and the nearest comes last. That is advice: nothing is merged.',
    invokeSkill: 'You type `#NAME` in a message. The model is sent no list of skills.',
  },
  names: { files: ['AGENTS.md'], skills: PROJECT_SKILLS },
  hallmarks: { folders: ['.raunen', '~/.raunen', '~/.config/raunen'], files: ['RAUNEN.md'] },
  variables: { XDG_CONFIG_HOME: 'Moves the personal folder.' },
  installed: { commands: ['raunen'], folders: ['.config/raunen'] },
  messages: { trigger: '#', expand: expandMessage },
  personal(run) {
    const inFolder = (name: string): string => run.path.join(personalFolder(run), name)
    return [
      { path: inFolder('AGENTS.md'), kind: 'file', preferred: true },
      { path: inFolder('skills.json'), kind: 'file', role: 'settings' },
      { path: inFolder('skills'), kind: 'skills' },
    ]
  },
  guidance,
  skills,
}
