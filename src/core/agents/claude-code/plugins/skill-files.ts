// Where Claude Code finds a plugin's skills and commands.
import type { Run } from '../../../agent-kit/run'
import { Failure } from '../../../disk/disk'
import { valueAt } from '../../../formats/json'
import { localeOrder } from '../../../text/order'
import { scalar } from '../description'
import { fieldsOf } from '../front-matter'
import { entriesIn, textIn } from '../json-file'
import { firstFew } from '../limits'
import { commandsAmong, SKILL_FILE, straysIn, type SkillFile } from '../skill-files'
import { followed, isInside, markdownAt, placesFor } from './components'
import { manifestFile, pathsIn } from './manifest'
import { SKILLS_DIR, type FoundPlugin } from './types'

type Unprefixed = Pick<SkillFile, 'path' | 'name' | 'skipped' | 'description' | 'content'>

export function pluginSkills(run: Run, plugin: FoundPlugin, folder: string): SkillFile[] {
  const top = run.path.join(folder, SKILL_FILE)
  return skillPlaces(run, plugin, folder)
    .flatMap((place) => skillsAt(run, plugin, place))
    .filter(({ path }) => plugin.marketplace !== SKILLS_DIR || path !== top) // That one is a plain skill.
    .map((file) => {
      const name = `${plugin.name}:${file.name.replace(/[^\w-]/g, '-')}`
      return { ...file, name, folder, plugin, isCommand: false }
    })
}

function skillPlaces(run: Run, plugin: FoundPlugin, folder: string): string[] {
  const { manifest, entry } = plugin
  const hasKey = manifest?.skills !== undefined || entry?.skills !== undefined
  if (!hasKey && !run.files.isFolder(run.path.join(folder, 'skills'))) {
    return run.files.isPresent(run.path.join(folder, SKILL_FILE)) ? [folder] : []
  }
  // Entries that share the marketplace's root each pick their own skills from it.
  const sharesRoot = entry?.source === './' || entry?.source === '.'
  const picksOwn = sharesRoot && followed(run, plugin, 'skills', pathsIn(entry.skills)).length > 0
  const paths = [...(picksOwn ? [] : ['skills']), ...pathsIn(manifest?.skills), ...pathsIn(entry?.skills)]
  return followed(run, plugin, 'skills', paths)
}

function skillsAt(run: Run, plugin: FoundPlugin, place: string): Unprefixed[] {
  const { path, files } = run
  const checked = (at: string, name: string): Unprefixed =>
    isInside(run, plugin, at) ? { path: at, name } : { path: at, name, skipped: 'A link leads out of its plugin.' }

  const own = path.join(place, SKILL_FILE)
  if (files.isPresent(own)) {
    const file = files.open(own)
    const title =
      file instanceof Failure || !isInside(run, plugin, own) ? '' : scalar(fieldsOf(file).fields.name).trim()
    return [checked(own, title || path.basename(place))]
  }
  const names = run.entries(place).map(({ name }) => name)
  return names.sort(localeOrder).flatMap((name) => {
    const child = path.join(place, name)
    const at = path.join(child, SKILL_FILE)
    if (files.isPresent(at)) return checked(at, name)
    return files.isFolder(child) && isInside(run, plugin, child) ? straysIn(run, child) : []
  })
}

export function pluginCommands(run: Run, plugin: FoundPlugin, folder: string): SkillFile[] {
  const inFiles = placesFor(run, plugin, 'commands').flatMap((place) => commandsAt(run, plugin, place))
  const inTables = [plugin.manifest, plugin.entry].flatMap((declared) =>
    firstFew(run, 'commands of a manifest', entriesIn(declared?.commands)).flatMap(([name, command]): Unprefixed[] => {
      const description = textIn(valueAt(command, 'description'))
      const content = textIn(valueAt(command, 'content'))
      const [path] = followed(run, plugin, 'commands', pathsIn(valueAt(command, 'source')))
      if (path !== undefined) return [{ name, description, path }]
      return content === undefined ? [] : [{ name, description, content, path: manifestFile(run, folder) }]
    }),
  )
  return [...inFiles, ...inTables].map((file) => {
    return { ...file, name: `${plugin.name}:${file.name}`, folder, plugin, isCommand: true }
  })
}

/** Sorted by path, then grouped by subfolder. */
function commandsAt(run: Run, plugin: FoundPlugin, place: string): Unprefixed[] {
  const found = markdownAt(run, plugin, place).sort((a, b) => localeOrder(a.path, b.path))
  const groups = new Map<string, Unprefixed[]>()
  for (const command of commandsAmong(run, place, found)) {
    const subfolder = run.path.dirname(command.path)
    const group = groups.get(subfolder) ?? []
    group.push(command)
    groups.set(subfolder, group)
  }
  return [...groups.values()].flat()
}
