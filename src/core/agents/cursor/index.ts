import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { guidance } from './guidance'
import { RULE_FOLDER } from './rules'
import { SKILL_FOLDERS, skills } from './skills'

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  facts: {
    evidence: 'docs',
    version: '3.x',
    method:
      'Cursor was not run. Its docs and its users’ reports tell which files apply, but not the text that it sends.',
    walk: 'Cursor takes files from the folder that is opened, and from each subfolder once it works there.',
    limits: 'None that its docs name.',
    changes: 'Not known. An `@file` is not an import: the model may choose to open it.',
    onRead: 'The `AGENTS.md` and rules of the subfolders that hold the file, and rules whose `globs` match it.',
    takesEffect: 'Not known. Start a new conversation to be sure.',
    subAgents: 'Not known.',
    conflicts: 'Team rules outrank the project’s, and those outrank yours. Of two `AGENTS.md`, the deeper wins.',
    invokeSkill: 'The model picks it by its description, or you type `/NAME`.',
  },
  unknown: ['text', 'decoding', 'glob-matching', 'faulty-skills'],
  names: {
    files: ['AGENTS.md', 'CLAUDE.md', '.cursorrules'],
    rules: [{ folder: RULE_FOLDER, ending: '.mdc', scope: { key: 'globs', isBare: true } }],
    skills: SKILL_FOLDERS,
  },
  keys: {
    rules: { reads: ['globs', 'alwaysApply', 'description'], unquoted: ['alwaysApply'], isUnquotedByReport: true },
    skills: { reads: ['disable-model-invocation'] },
  },
  hallmarks: {
    folders: ['.cursor', '.cursorrules', '~/.cursor'],
    sharedFolders: ['.agents', '~/.agents'],
    files: ['.cursorrules', 'CURSOR.md'],
  },
  variables: {},
  installed: { commands: ['cursor', 'cursor-agent'], folders: ['.cursor'], profiles: ['Cursor'] },
  personalRulesBox: 'User Rules, under Rules in Cursor’s settings',
  personal: (run) =>
    personalPlaces({ rules: [run.inHome(RULE_FOLDER)], skills: SKILL_FOLDERS.map((folder) => run.inHome(folder)) }),
  guidance,
  skills,
}
