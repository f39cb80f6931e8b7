import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { guidance, PERSONAL_FILES } from './guidance'
import { PERSONAL_SKILLS, skills } from './skills'
import { GUIDANCE_NAMES } from './tree'

export const shelley: Agent = {
  id: 'shelley',
  name: 'Shelley',
  facts: {
    evidence: 'source',
    version: 'September 2026',
    method:
      'Its prompt builder (commit c2d816d) and template (v0.996.950706065) were called from a driver. The skills code is of an unknown commit, so those rules are the least certain.',
    walk: 'Shelley inlines the files of the repository’s top and of the working folder, and lists the paths of others.',
    limits: 'No size limit. Only 10 nested files are named.',
    changes: 'Shrinks runs of blank lines.',
    onRead: 'Nothing is attached: the model has to open listed files itself.',
    takesEffect: 'In a new conversation, or after `/clear` or `/compact`.',
    subAgents: 'They get the skills, but no guidance and no listing.',
    conflicts: 'The files are sent one after another, with no advice in this text on which one wins.',
    invokeSkill: 'The model runs `shelley skill cat NAME`.',
  },
  names: { files: GUIDANCE_NAMES, skills: ['.skills'] },
  hallmarks: { folders: ['.shelley', '~/.shelley', '~/.config/shelley'], files: ['SHELLEY.md'] },
  subAgentsWithout: { guidance: 'all' },
  variables: {},
  installed: { commands: ['shelley'], folders: ['.config/shelley', '.shelley'] },
  ownHistory: { gitFolder: '.local/state/shelley/agents-md.git', file: 'AGENTS.md' },
  personal: (run) =>
    personalPlaces({
      files: PERSONAL_FILES.map((name) => run.inHome(name)),
      preferred: run.inHome('.config/shelley/AGENTS.md'),
      skills: PERSONAL_SKILLS.map((name) => run.inHome(name)),
    }),
  guidance,
  skills,
}
