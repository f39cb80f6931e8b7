import type { Agent } from '../../agent-kit/agent'
import { personalPlaces } from '../../agent-kit/personal-places'
import { guidance } from './guidance'
import { CLI_RULES, CLI_SKILLS, IDE_SKILLS, NAMES, PERSONAL, SPELLINGS } from './places'
import { plugins } from './plugins'
import { skills } from './skills'

export const antigravity: Agent = {
  id: 'antigravity',
  name: 'Antigravity',
  facts: {
    evidence: 'docs',
    version: 'November 2026 (CLI 1.5.4)',
    method:
      'Antigravity was not run: its docs tell which files apply, but not the text that it sends. This stands for the IDE, the desktop app and the CLI (`agy`), and warns of a place that only one of them reads.',
    walk: 'Antigravity takes both names and `.agents` from each folder, from the working folder up to the top of the repository. `.agent`, `_agents` and `_agent` count too.',
    limits: '24,000 bytes for each file, after includes. Personal and always-on rules share 20,000 tokens.',
    changes: 'Puts the file’s text in place of each `@[label](path)`. The rest is not known.',
    onRead: 'Rules whose `globs` match the file. Its docs disagree on the files of subfolders.',
    takesEffect: 'On the next turn.',
    subAgents: 'Not known.',
    conflicts: 'Rules add up. Where they conflict, the deeper folder’s is meant to win.',
    invokeSkill:
      'The model picks it by its description, or you type `/NAME`, unless it has `disable-slash-command: true`.',
  },
  unknown: ['text', 'decoding', 'glob-matching', 'faulty-skills', 'copies'],
  names: {
    files: [...NAMES, '.agents/AGENTS.md', '.agents/GEMINI.md'],
    rules: [{ folder: '.agents/rules', ending: '.md', isFlat: true, scope: { key: 'globs', needs: 'trigger: glob' } }],
    settings: ['.agents/rules.json', '.agents/skills.json', '.gemini/config.json'],
    skills: ['.agents/skills'],
    commands: ['.agents/workflows'],
    plugins: ['.agents/plugins'],
    spellings: { of: '.agents', others: SPELLINGS.slice(1) },
  },
  keys: {
    rules: { reads: ['trigger', 'globs', 'glob', 'description'] },
    skills: { reads: ['description', 'disable-slash-command'] },
    settings: {
      files: ['rules.json', 'skills.json', 'config.json'],
      reads: [
        'entries',
        'entries.path',
        'entries.include_only',
        'entries.exclude',
        'inherits',
        'exclude',
        'personal_customization_dir',
      ],
    },
  },
  hallmarks: {
    folders: ['.antigravity', '~/.gemini/config'],
    sharedFolders: ['.agents'],
    files: ['ANTIGRAVITY.md', '.antigravityrules'],
  },
  variables: { USER: 'Stands for `{user}` in `personal_customization_dir`.' },
  installed: {
    commands: ['agy', 'antigravity'],
    folders: ['.gemini/antigravity', '.gemini/antigravity-cli', '.antigravity'],
    profiles: ['Antigravity'],
    lodgesIn: { folder: '.gemini', names: /^(antigravity.*|config|GEMINI\.md|AGENTS\.md|\.DS_Store)$/ },
  },
  remedies: { importLine: (path) => `@[${path.replace(/.*\/|[[\]]/g, '')}](${path})` },
  personal(run) {
    const own = (...names: string[]): string[] => names.map((name) => run.inHome(PERSONAL, name))
    const inHome = (...names: string[]): string[] => names.map((name) => run.inHome(name))
    const ofOneFrontEnd = inHome(CLI_RULES, ...CLI_SKILLS, IDE_SKILLS)
    return personalPlaces({
      files: [...inHome('.gemini/GEMINI.md', '.gemini/AGENTS.md'), ...own(...NAMES)],
      rules: [...own('rules'), ...inHome(CLI_RULES)],
      settings: own('rules.json', 'skills.json'),
      skills: [...own('skills'), ...inHome(...CLI_SKILLS, IDE_SKILLS)],
      commands: own('workflows'),
      plugins: own('plugins'),
    }).map((place) => (ofOneFrontEnd.includes(place.path) ? { ...place, isPartlyRead: true } : place))
  },
  guidance,
  skills,
  plugins: (run) => plugins(run).map(({ id, name, state, folder, scope }) => ({ id, name, state, folder, scope })),
}
