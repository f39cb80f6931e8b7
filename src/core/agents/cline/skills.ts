import type { Skills } from '../../agent-kit/agent'
import type { Plugin } from '../../agent-kit/extras'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { entriesOf, readSkill, shadowed, withEntries, type SkillReading } from '../../agent-kit/skill-steps'
import type { PromptTemplate, Skill } from '../../agent-kit/types'
import type { SourceFile } from '../../text/source-file'
import { number } from '../../text/words'
import { filesAt, settingsFile, skillPlaces, workflowPlaces } from './places'
import { agentPlugins, codePlugins, listInSettings, strictFault } from './plugins'
import { headerOf, plainBodyOf, switchedOff, winnersAmong } from './reading'

const MAX_ANSWER = 8000

type Found = Skill & { path: string }

export const skills = perRun((run): Skills => {
  const all = [...plainSkills(run), ...agentPlugins(run).flatMap((plugin) => skillsOfPlugin(run, plugin))]
  const isToolOff = listInSettings(run, 'disabledTools').includes('skills')
  const off = {
    state: 'disabled',
    reason: `\`disabledTools\` in ${run.show(settingsFile(run))} turns all skills off.`,
  } as const
  const settled = oneOfEachName(run, all)
  const found = withEntries(
    settled.map((skill) => (isToolOff && skill.state === 'offered' ? { ...skill, ...off } : skill)),
    ({ name }) => name,
  )
  const names = entriesOf(found).join(', ')
  const { prompts, unused } = workflows(run, settled)
  return { found: [...found, ...unused], listing: names && `Available skills: ${names}.`, prompts }
})

function skillFilesAt(run: Run, place: string): string[] {
  return run.entries(place).flatMap(({ name, kind }) => {
    const at = run.path.join(place, name)
    if (name === 'SKILL.md' && kind === 'file') return at
    const file = run.path.join(at, 'SKILL.md')
    return run.files.isPresent(file) ? file : []
  })
}

function plainSkills(run: Run): Found[] {
  const owners = new Map(codePlugins(run).map(({ folder, name }) => [run.path.join(folder, 'skills'), name]))
  return skillPlaces(run, [...owners.keys()]).flatMap((place) =>
    skillFilesAt(run, place).map((path) => ({ ...readSkill(run, path, asSkill), path, plugin: owners.get(place) })),
  )
}

function skillsOfPlugin(run: Run, plugin: Plugin): Found[] {
  const place = run.path.join(plugin.folder ?? '', 'skills')
  const files = skillFilesAt(run, place).filter((at) => run.path.dirname(at) !== place)
  return files.map((at) => {
    const skill = readSkill(run, at, (file, folderName) => {
      const rejected = strictFault(run, plugin, file, folderName)
      return rejected ? { rejected } : asSkill(file, folderName, plugin.name, run.path.dirname(file.realPath))
    })
    const path = (skill.state === 'offered' && run.files.realPath(at)) || at
    return { ...skill, path, plugin: plugin.name, ...whyNotLoaded(plugin) }
  })
}

function asWorkflow(file: SourceFile, defaultName: string): SkillReading {
  const { name, fault, off } = headerOf(file)
  if (fault || plainBodyOf(file) === '') return { rejected: fault ?? 'It has no text, apart from any front matter.' }
  return { name: name || defaultName, description: '', ...(off && { state: 'disabled', reason: switchedOff(off) }) }
}

function asSkill(file: SourceFile, folderName: string, plugin?: string, root?: string): SkillReading {
  const reading = asWorkflow(file, folderName)
  if ('rejected' in reading) return reading
  const written = headerOf(file).fields.description ?? ''
  if (typeof written !== 'string') return { rejected: 'Its `description` is not text.' }
  const description = written.trim()
  const name = plugin ? `${plugin}:${reading.name}` : reading.name
  const { length } = [
    `<command-name>${name}</command-name>\n`,
    root ? `<skill-root>${root}</skill-root>\n` : '',
    `<command-instructions>\n${description && `Description: ${description}\n\n`}`,
    `${plainBodyOf(file)}\n</command-instructions>`,
  ].join('')
  const cut = `Once loaded it has ${number(length)} characters. Cline cuts out the middle, to leave ${number(MAX_ANSWER)}.`
  return {
    ...(length > MAX_ANSWER && { reason: cut }),
    ...reading,
    name: name.includes(':') ? name.toLowerCase() : name,
    description,
  }
}

function oneOfEachName(run: Run, all: readonly Found[]): Found[] {
  // A file that is switched off takes part, but not one whose whole plugin is.
  const off = new Set(agentPlugins(run).flatMap(({ name, state }) => (state === 'disabled' ? name : [])))
  const rivals = all.filter(
    ({ state, plugin = '' }) => state === 'offered' || (state === 'disabled' && !off.has(plugin)),
  )
  const winnerOf = winnersAmong(run, rivals)
  return all.map((skill): Found => {
    const winner = skill.state === 'offered' ? winnerOf(skill) : skill
    if (winner === skill) return skill
    if (winner.state === 'offered') return { ...shadowed(run, skill, winner), path: skill.path }
    const reason = `${run.show(winner.path)} has the same name, and wins. It is switched off, so neither is used.`
    return { ...skill, state: 'disabled', other: winner.path, reason }
  })
}

const commandOf = (name: string): string => name.toLowerCase().replace(/\s+/g, '-')

function workflows(run: Run, allSkills: readonly Found[]): { prompts: PromptTemplate[]; unused: Skill[] } {
  const bodies = new Map<string, string>()
  const read = workflowPlaces(run)
    .flatMap((place) => filesAt(run, place))
    .map((path): Found => {
      const { name } = run.path.parse(path)
      const workflow = readSkill(run, path, (file) => {
        bodies.set(path, plainBodyOf(file))
        return asWorkflow(file, name)
      })
      return { ...workflow, ...(workflow.state === 'rejected' && { name }), path, isCommand: true }
    })
  const taken = new Map(
    allSkills.flatMap((skill) => (skill.state === 'offered' ? [[commandOf(skill.name), skill]] : [])),
  )
  const prompts: PromptTemplate[] = []
  const unused: Skill[] = []
  for (const workflow of oneOfEachName(run, read)) {
    const { path, state } = workflow
    const name = commandOf(workflow.name)
    const skill = taken.get(name)
    if (state !== 'offered') unused.push(workflow)
    else if (skill) unused.push(shadowed(run, workflow, skill))
    else prompts.push({ name, description: '', body: bodies.get(path) ?? '', path })
  }
  return { prompts, unused }
}
