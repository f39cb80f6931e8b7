import type { Agent } from '../../agent-kit/agent'
import { plainAgent } from '../../agent-kit/plain-agent'
import { notRead } from '../../agent-kit/verdicts'
import { personalFolder, walk, withinBudget } from './guidance'
import { expandMessage } from './message'
import { readSkill } from './skill-file'
import { jsonFile, jsonSkills } from './skills-json'

export const raunen: Agent = plainAgent({
  id: 'raunen',
  name: 'raunen',
  facts: {
    evidence: 'source',
    version: '0.7.0 (d922194)',
    method:
      'It was built with a driver in place of its terminal interface, and its requests to a mock model were captured.',
    walk: 'raunen reads `AGENTS.md` in each folder from just below the home folder down to the working folder.',
    limits: '32,768 bytes for each file and 65,536 in all. The nearest file is cut first.',
    changes: 'Trims white space at both ends.',
    onRead: 'Nothing is attached.',
    takesEffect: 'After a restart.',
    subAgents: 'They get the same guidance.',
    conflicts: 'A fixed paragraph introduces the files, and the nearest comes last. That is advice: nothing is merged.',
    invokeSkill: 'You type `#NAME` in a message. The model is sent no list of skills.',
  },
  hallmarks: { folders: ['.raunen', '~/.raunen', '~/.config/raunen'], files: ['RAUNEN.md'] },
  variables: { XDG_CONFIG_HOME: 'Moves the personal folder.' },
  pathVariables: { XDG_CONFIG_HOME: 'one' },
  installed: { commands: ['raunen'], folders: ['.config/raunen'] },
  guidance: {
    names: ['AGENTS.md'],
    personalFolder,
    walk,
    text: withinBudget,
    passesOver: (run, at) =>
      at === run.inHome('AGENTS.md')
        ? notRead('in the home folder', 'raunen stops before the home folder, even when it is started there.')
        : undefined,
  },
  // It has no listing: a skill costs nothing until the user names it.
  skills: {
    folders: [
      (run) => run.path.join(personalFolder(run), 'skills'),
      ...['skills', '.raunen/skills', '.agents/skills', '.claude/skills', '.codex/skills', '.opencode/skills'],
    ],
    base: (run) => run.cwd,
    depth: 3,
    read: readSkill,
    winner: 'last',
    nameKey: (name) => name.toLowerCase(),
    more: (run, { found }) => ({ found: [...found, ...jsonSkills(run, found)] }),
  },
  alsoReads: { settings: [jsonFile] },
  messages: { trigger: '#', expand: (run, message) => expandMessage(run, raunen.skills(run).found, message) },
})
