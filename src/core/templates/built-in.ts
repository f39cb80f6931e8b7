import type { Template } from './types'

const bodies = import.meta.glob<string>('../../../resources/templates/*.{md,toml}', {
  query: '?raw',
  import: 'default',
  eager: true,
})

function template(id: string, purpose: Template['purpose'], title: string, about: string): Template {
  const body = bodies[`../../../resources/templates/${id}.md`]
  if (body === undefined) throw new Error(`The template ${id} has no file.`)
  return { id, title, about, purpose, body, tomlBody: bodies[`../../../resources/templates/${id}.toml`] }
}

export const builtInTemplates: readonly Template[] = [
  template('personal', 'personal', 'Personal file', 'How you like to work, in every project.'),
  template('project', 'project', 'Project root', 'The commands and constraints of a whole repository.'),
  template('package', 'package', 'Package in a monorepo', 'Only what differs from the root file.'),
  template('local', 'local', 'Local override', 'Your own notes on one project. Keep the file out of git.'),
  template('rule', 'rule', 'Scoped rule', 'Guidance for the files that match a pattern.'),
  template('skill', 'skill', 'Skill', 'A procedure that an agent opens when it needs it.'),
  template('sub-agent', 'sub-agent', 'Sub-agent', 'A specialist that an agent hands a task to.'),
  template(
    'output-style',
    'output-style',
    'Output style',
    'How an agent writes its answers, once a setting chooses it.',
  ),
  template('commands', 'section', 'Commands', 'How to install, build, check and run.'),
  template('constraints', 'section', 'Constraints', 'What to leave alone, and when to ask.'),
  template('testing', 'section', 'Testing', 'How to run one test, and what tests need.'),
  template('conventions', 'section', 'Conventions', 'The rules that no tool enforces.'),
  template('commits', 'section', 'Commits', 'Checks, messages and branches.'),
  template('security', 'section', 'Security', 'Secrets and untrusted input.'),
  template('pitfalls', 'section', 'Pitfalls', 'The mistakes that keep being made.'),
]
