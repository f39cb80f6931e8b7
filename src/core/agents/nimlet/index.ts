import { plainAgent, type Taken } from '../../agent-kit/plain-agent'
import type { Run } from '../../agent-kit/run'
import { walkFromNearest, walkToReadFile } from '../../agent-kit/walks'
import { asciiLowerCase } from '../../text/order'
import { concat, Text, wrap } from '../../text/text'
import { byName, capped, readSkill } from './reading'
import { SYSTEM_FILES, systemFiles, whyNotSystem } from './system'
import { TEMPLATE_FOLDERS, templates } from './templates'
import { distrust, TRUST_FILE } from './trust'

export const nimlet = plainAgent({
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
  installed: { commands: ['nimlet'], folders: ['.nimlet'] },
  variables: {},
  guidance: {
    names: ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'],
    personalFolder: '~/.nimlet',
    walk(run) {
      const { root, folders, isMarked } = walkFromNearest(run, ['.git'])
      if (isMarked) return { root, folders }
      const twice = 'With no repository, it takes the working folder’s file both first and last.'
      return { root, folders: [run.realCwd, ...folders], because: (at) => (at === run.realCwd ? twice : undefined) }
    },
    text: section('Project instructions. Apply less-specific files before more-specific files:\n'),
    onRead: { walk: walkToReadFile, text: section('Instructions for the requested path:\n') },
    system: systemFiles,
    passesOver: whyNotSystem,
  },
  skills: {
    folders: ['~/.agents/skills', '~/.nimlet/skills', '.agent/skills', '.agents/skills', '.nimlet/skills'],
    skipsLinkedFolders: true,
    distrust,
    read: readSkill,
    winner: 'last',
    nameKey: asciiLowerCase,
    listing: {
      order: byName,
      entry: ({ name, description }) => (description ? `- ${name}: ${description}\n` : `- ${name}\n`),
      text: (entries) => `Available skills (use read_skill with the skill name to load one):\n${entries}`,
    },
    more: (run) => ({ prompts: templates(run) }),
  },
  alsoReads: { system: SYSTEM_FILES, settings: [TRUST_FILE], commands: TEMPLATE_FOLDERS },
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
})

function section(header: string): (run: Run, taken: readonly Taken[]) => Text {
  return (run, taken) => (taken.length === 0 ? Text.empty : concat([header, ...taken.map((each) => block(run, each))]))
}

function block(run: Run, { path, file, isPersonal }: Taken): Text {
  const text = capped(run, file)
  if (text.value === '') return text
  const label = isPersonal ? 'global' : run.path.relative(run.realCwd, path)
  return wrap`\n<file path="${label}">\n${text}${text.value.endsWith('\n') ? '' : '\n'}</file>\n`
}
