import type { Skills } from '../../agent-kit/agent'
import { eachSkillOnce } from '../../agent-kit/applied-files'
import type { Run } from '../../agent-kit/run'
import { readSkill, settleNames, type SkillReading } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import type { SourceFile } from '../../text/source-file'
import { gather, itemsIn } from './lists'
import { CLI_SKILLS, holders, IDE_SKILLS, warnOfFrontEnd } from './places'
import { plugins } from './plugins'
import { headerOf, textAt } from './triggers'

const MAX_BODY_BYTES = 24 * 1024

export function skills(run: Run): Skills {
  run.assume('Users report that skills share a budget with sub-agents and MCP tools. Its size is not known.')
  const { items, whyHidden } = gather(run, 'skills')
  // Skills of one rank come from places whose order the docs do not give.
  const ranks = new Map<string | undefined, string>()
  function read(folder: string, rank: string, plugin?: string): Skill {
    const skill = readSkill(run, run.path.join(folder, 'SKILL.md'), (file, name) => parseSkill(run, file, name))
    const named = plugin === undefined ? skill : { ...skill, name: `${plugin}:${skill.name}`, plugin }
    const reason = whyHidden(folder)
    ranks.set(skill.path, rank)
    return reason ? { ...named, state: 'disabled', reason } : named
  }
  const onlyFor = (frontEnd: 'CLI' | 'IDE', name: string): Skill[] =>
    itemsIn(run, 'skills', run.inHome(name)).map((at) => {
      warnOfFrontEnd(run, run.inHome(name), frontEnd)
      return read(at, frontEnd)
    })

  const met = [
    ...CLI_SKILLS.flatMap((name) => onlyFor('CLI', name)),
    ...items.map(({ path, holder }) => read(path, holder.base === holder.folder ? 'workspace' : holder.base)),
    ...onlyFor('IDE', IDE_SKILLS),
    ...plugins(run).flatMap(({ folder, name }) =>
      itemsIn(run, 'skills', run.path.join(folder, 'skills')).map((at) => read(at, 'plugin', name)),
    ),
  ]
  const found = settleNames(run, eachSkillOnce(run, met), 'first').map((skill) => {
    if (skill.state !== 'shadowed') return skill
    const [loser, winner] = [ranks.get(skill.path), ranks.get(skill.other)]
    if (loser !== winner && loser !== 'IDE')
      return winner === 'CLI' ? { ...skill, reason: `${skill.reason} That holds only in the CLI.` } : skill
    const reason = `${run.show(skill.other ?? '')} has the same name. Only one is kept, and the docs do not say which.`
    return { ...skill, reason }
  })
  return { found: [...found, ...eachSkillOnce(run, workflows(run))], listing: '' }
}

function parseSkill(run: Run, file: SourceFile, folderName: string): SkillReading {
  const error = headerOf(file)?.error
  if (error !== undefined) return { rejected: `Its front matter is not valid YAML: ${error}. It may not load.` }
  const description = textAt(file, 'description')
  if (!description) return { rejected: 'Antigravity’s docs ask for front matter with a `description`.' }
  if (file.bytes.length > MAX_BODY_BYTES) {
    run.warn(
      `${run.show(file.path)} is over 24 KB, which Antigravity’s changelog gives as the limit for a skill’s body.`,
    )
  }
  return { name: textAt(file, 'name') || folderName, description }
}

function workflows(run: Run): Skill[] {
  const reason =
    'It is a workflow, which you run with `/NAME`. Those were due to be retired on 1 November 2026, so make it a skill.'
  return holders(run)
    .flatMap(({ path }) => itemsIn(run, 'rules', run.path.join(path, 'workflows')))
    .flatMap((path): Skill | [] => {
      const file = run.files.open(path)
      if (file instanceof Failure) return []
      const name = run.path.basename(path, '.md')
      return { name, description: textAt(file, 'description'), path, state: 'explicit', reason, isCommand: true }
    })
}
