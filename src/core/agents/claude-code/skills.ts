import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { entriesOf, shadowed } from '../../agent-kit/skill-steps'
import { localeOrder } from '../../text/order'
import { fitToBudget } from './budget'
import { candidateOf, type Candidate } from './candidates'
import { fromEachPlugin } from './plugins/components'
import { pluginCommands, pluginSkills } from './plugins/skill-files'
import { SKILLS_DIR } from './plugins/types'
import { plainCommands, plainSkills, type SkillFile } from './skill-files'
import { plainWorkflows, pluginWorkflows } from './workflows'

export function skills(run: Run): Skills {
  run.assume('Built-in, managed and account skills are not shown. The budget counts the built-in ones.')
  const settled = firstOfEach(run, inListingOrder(run), ({ name, skill }) =>
    skill.state === 'offered' ? name : undefined,
  )

  const taken = new Set(settled.filter(({ skipped, plugin }) => !skipped && !plugin?.reason).map(({ name }) => name))
  const { found, budget } = fitToBudget(
    run,
    settled.map(({ skill, name, title }) => {
      return { skill, label: title && !/\s/.test(title) && !taken.has(title) ? `${name} (${title})` : name }
    }),
  )
  const unordered = settled.filter(
    ({ plugin, skill }) => plugin?.marketplace === SKILLS_DIR && skill.state === 'offered',
  )
  if (budget.used > budget.max && new Set(unordered.map(({ plugin }) => plugin)).size > 1) {
    run.warn('Plugins in `skills` folders load in no fixed order, so which of them lose descriptions can vary.')
  }
  return { found, listing: entriesOf(found).join('\n'), budget }
}

/** Sorting keeps equal names in the order in which they win. */
function inListingOrder(run: Run): Candidate[] {
  const read = (files: SkillFile[]): Candidate[] => files.map((file) => candidateOf(run, file))
  const byName = (a: Candidate, b: Candidate): number => localeOrder(a.name, b.name)
  const eachFileOnce = (files: SkillFile[]): Candidate[] =>
    firstOfEach(run, read(files), ({ path, skipped, plugin }) =>
      skipped || (plugin && plugin.state !== 'loaded') ? undefined : run.files.realPath(path),
    )

  const plain = eachFileOnce([...plainSkills(run), ...plainCommands(run)])
  return [
    ...plain.filter(({ isCommand }) => !isCommand),
    ...plain.filter(({ isCommand }) => isCommand).sort(byName),
    ...fromEachPlugin(run, (plugin) => pluginWorkflows(run, plugin)),
    ...plainWorkflows(run).sort(byName),
    ...read(fromEachPlugin(run, (plugin, folder) => pluginCommands(run, plugin, folder))),
    ...eachFileOnce(fromEachPlugin(run, (plugin, folder) => pluginSkills(run, plugin, folder))),
  ]
}

/** Marks all but the first with each key as shadowed. An undefined key takes no part. */
function firstOfEach(
  run: Run,
  candidates: readonly Candidate[],
  keyOf: (candidate: Candidate) => string | undefined,
): Candidate[] {
  const firsts = new Map<string | undefined, Candidate>()
  return candidates.flatMap((candidate) => {
    const key = keyOf(candidate)
    const first = firsts.get(key)
    if (!first) {
      if (key !== undefined) firsts.set(key, candidate)
      return candidate
    }
    // A plugin may name one file twice.
    if (first.path === candidate.path && first.plugin === candidate.plugin) return []
    if (first.folder === candidate.folder && candidate.isCommand && !candidate.plugin) {
      run.warn(`The order of the disk decides between ${run.show(first.path)} and ${run.show(candidate.path)}.`)
    }
    const skill = shadowed(run, candidate.skill, first.skill)
    if (run.files.realPath(first.path) === run.files.realPath(candidate.path)) {
      skill.reason = `It is the same file as ${run.show(first.path)}, and Claude Code lists that once.`
    }
    return { ...candidate, skill }
  })
}
