// Which skills or extensions a package gives: what its manifest lists, less what the settings filter out.
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import type { SkillState } from '../../agent-kit/types'
import { walkFolder } from '../../agent-kit/walk-folder'
import { slashRelative } from '../../disk/paths'
import { globMatcher } from '../../formats/glob'
import { isRecord, stringsIn, valueAt } from '../../formats/json'
import { filterOf, type Entry, type Package } from './packages'
import type { Found } from './search'
import { exactForms, formIn, isPath, isRule, skillRules, type RuleTarget } from './skill-rules'

type Kind = 'skills' | 'extensions'

export interface Given {
  path: string
  barred?: { state: SkillState; reason: string }
}

/** `search` gives the files of that kind at a path, which may be a folder. */
export function packageFiles(run: Run, from: Package, key: Kind, search: (at: string) => Found[]): Given[] {
  const { folder } = from.plugin
  if (folder === undefined) return []
  const notLoaded = whyNotLoaded(from.plugin)
  if (run.files.isFile(folder)) return key === 'extensions' ? [{ path: folder, barred: notLoaded }] : []

  const whyOff = filters(run, from, key)
  return offeredBy(run, from, folder, key, search).map(({ path, skipped }): Given => {
    if (notLoaded) return { path, barred: notLoaded }
    const reason = skipped ?? whyOff({ path, base: folder, isListed: true })
    return { path, barred: reason ? { state: skipped ? 'skipped' : 'disabled', reason } : undefined }
  })
}

function offeredBy(run: Run, from: Package, base: string, key: Kind, search: (at: string) => Found[]): Found[] {
  const usual = search(run.path.join(base, key))
  const section = valueAt(from.manifest, 'pi')
  const given = valueAt(section, key)
  if (!isRecord(section) || (given === undefined && isRecord(from.entry.value))) return usual

  const manifest = run.path.join(base, 'package.json')
  const entries = stringsIn(given)
  const whyExcluded = skillRules(run, manifest, entries.filter(isRule), { key })
  const listed = entries
    .filter((entry) => !isRule(entry))
    .flatMap((entry) => (isPath(entry) ? run.path.resolve(base, entry) : expand(run, base, entry)))
    .flatMap(search)
    .map(({ path, skipped }) => ({ path, skipped: skipped ?? whyExcluded({ path, base, isListed: false }) }))
  const paths = new Set(listed.map(({ path }) => path))
  const skipped = `The \`pi\` object in ${run.show(manifest)} does not list it.`
  return [...listed, ...usual.flatMap(({ path }) => (paths.has(path) ? [] : { path, skipped }))]
}

/** The files and folders that a glob matches. */
function expand(run: Run, base: string, glob: string): string[] {
  const parts = glob.split('/').filter((part) => part !== '' && part !== '.')
  const plain = parts.findIndex((part) => /[*?[{]/.test(part))
  const top = run.path.resolve(base, ...parts.slice(0, plain))
  const rest = parts.slice(plain)
  const matcher = globMatcher(rest.join('/'), { dot: false })
  const matches = (at: string): boolean => matcher(slashRelative(run.path, top, at))
  const folders: string[] = []
  const files = walkFolder(run, top, {
    enters({ path, names }) {
      folders.push(path)
      return rest.includes('**') || names.length < rest.length
    },
  })
  return [...folders, ...files.map(({ path }) => path)].filter(matches).sort()
}

function filters(run: Run, { entry, overlay }: Package, key: Kind): (target: RuleTarget) => string | undefined {
  const rulesOf = (each: Entry | undefined): ((target: RuleTarget) => string | undefined) => {
    const filter = each && filterOf(each, key)
    return filter ? skillRules(run, each.settings, filter, { key, isFilter: true }) : () => undefined
  }
  const [own, added] = [rulesOf(entry), rulesOf(overlay)]
  const forced = ((overlay && filterOf(overlay, key)) ?? []).filter((rule) => rule.startsWith('+'))
  const forcedOn = new Set(forced.map((rule) => formIn(run, rule)))
  return (target) =>
    added(target) ?? (exactForms(run, target).some((form) => forcedOn.has(form)) ? undefined : own(target))
}
