// Plugins, which pi calls packages.
import type { Plugin } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { groupBy } from '../../base/group-by'
import { Failure } from '../../disk/disk'
import { stringsIn, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { semver } from '../../text/slow-to-load'
import { code } from '../../text/words'
import { parseSource, type PackageSource } from './package-source'
import { jsonOf, layersOf, type Layer } from './settings'

export const KINDS = ['extensions', 'skills', 'prompts', 'themes'] as const
const EXCLUDE_ALL = '!**'

/** One item of a `packages` array. */
export interface Entry {
  settings: string
  index: number
  source: string
  value: unknown
}

export interface Package {
  plugin: Plugin
  entry: Entry
  /** A project's entry that only filters this one. */
  overlay?: Entry
  /** What its `package.json` holds. */
  manifest?: unknown
}

interface Listed {
  entry: Entry
  layer: Layer
  parsed: PackageSource
}

type Standing = Pick<Plugin, 'state' | 'reason' | 'decidedIn'>

export function filterOf({ value }: Entry, kind: (typeof KINDS)[number]): string[] | undefined {
  const filter = valueAt(value, kind)
  return Array.isArray(filter) ? stringsIn(filter) : undefined
}

/** The rules that turn off all that a filter lets through, when they follow it. */
export function closingRules(filter: readonly string[]): string[] {
  return [EXCLUDE_ALL, ...filter.filter((rule) => rule.startsWith('+')).map((rule) => `-${rule.slice(1)}`)]
}

/** A filter as it was before its closing rules, if it ends with them. */
export function beforeClosing(filter: readonly string[] = []): string[] | undefined {
  const at = filter.lastIndexOf(EXCLUDE_ALL)
  const before = filter.slice(0, at)
  return at >= 0 && filter.slice(at).join('\n') === closingRules(before).join('\n') ? before : undefined
}

/** Whether its filters leave nothing that could reach the model. */
export function isEmptied(entry: Entry): boolean {
  const filters = [filterOf(entry, 'skills'), filterOf(entry, 'extensions')]
  return filters.every((filter) => filter?.length === 0 || beforeClosing(filter) !== undefined)
}

/** Best first. */
export const packagesOf = perRun((run: Run): Package[] => {
  const listed = layersOf(run).flatMap((layer) => listedIn(run, layer))
  const rivals = groupBy(
    listed.filter(({ layer }) => !layer.untrusted),
    ({ parsed }) => parsed.identity,
  )
  const namesakes = groupBy(listed, ({ parsed }) => parsed.name)
  const onlyFilters = ({ entry, layer }: Listed): boolean =>
    layer.scope === 'project' && valueAt(entry.value, 'autoload') === false

  return listed.flatMap((each): Package | [] => {
    const { entry, layer, parsed } = each
    const same = rivals.get(parsed.identity) ?? []
    const winner = same.find((rival) => !onlyFilters(rival))
    if (!layer.untrusted && onlyFilters(each) && winner) return []
    const overlay = each === winner ? same.find(onlyFilters)?.entry : undefined
    const { id, folder } = parsed
    const manifest = folder === undefined ? { value: undefined } : manifestIn(run, folder)
    const standing = standingOf(run, each, winner, overlay) ?? presenceOf(run, each, manifest)
    const isUnique = namesakes.get(parsed.name)?.every((other) => other.parsed.identity === parsed.identity)
    const name = isUnique ? parsed.name : id
    const plugin = { id, name, folder, decidedIn: entry.settings, scope: layer.scope, ...standing }
    return { plugin, entry, overlay, manifest: manifest.value }
  })
})

/** What the settings have against it, if anything. `winner` is the entry that counts for its package. */
function standingOf(run: Run, each: Listed, winner?: Listed, overlay?: Entry): Standing | undefined {
  if (each.layer.untrusted) return { state: 'untrusted', reason: each.layer.untrusted }
  if (!winner) {
    const reason =
      'With `autoload: false` it only filters a personal entry, and there is none. What pi does then was not observed.'
    return { state: 'disabled', reason }
  }
  if (winner !== each) {
    return { state: 'shadowed', reason: `Another entry for it, in ${run.show(winner.entry.settings)}, wins.` }
  }
  const emptied = [overlay, each.entry].find((filter) => filter && isEmptied(filter))
  if (!emptied) return undefined
  const reason = `${run.show(emptied.settings)} filters out all its skills and extensions.`
  return { state: 'disabled', reason, decidedIn: emptied.settings }
}

function presenceOf(run: Run, each: Listed, manifest: Parsed<unknown>): Standing {
  const reason = whyMissing(run, each, manifest)
  return reason ? { state: 'failed', reason } : { state: 'loaded' }
}

function listedIn(run: Run, layer: Layer): Listed[] {
  const packages = valueAt(layer.values, 'packages') ?? []
  if (!Array.isArray(packages)) {
    run.warn(`\`packages\` in ${run.show(layer.settings)} is not a list. What pi does then was not observed.`)
    return []
  }
  return packages.map((value: unknown, index) => {
    const given = valueAt(value, 'source') ?? value
    const source = typeof given === 'string' ? given : ''
    const id = `packages[${index}]`
    const unknown = { identity: `${layer.scope}:${id}`, id, name: id }
    const parsed = source.trim() === '' ? unknown : parseSource(run, layer.folder, source)
    return { entry: { settings: layer.settings, index, source, value }, layer, parsed }
  })
}

function manifestIn(run: Run, folder: string): Parsed<unknown> {
  const file = run.files.open(run.path.join(folder, 'package.json'))
  return file instanceof Failure ? { value: undefined } : jsonOf(file)
}

function whyMissing(run: Run, { entry, parsed }: Listed, manifest: Parsed<unknown>): string | undefined {
  const { folder, range, isLocal } = parsed
  if (folder === undefined) return `Its entry in ${run.show(entry.settings)} has no source that names a package.`
  const install = isLocal ? '' : ' pi skips it when offline, and otherwise installs it.'
  if (!run.files.exists(folder)) return `${run.show(folder)} is not there.${install}`

  const file = run.show(run.path.join(folder, 'package.json'))
  const broken = manifest.error && `${file} does not parse: ${manifest.error}.`
  if (range === undefined) {
    if (broken) run.warn(`${broken} This preview assumes that pi searches the package’s usual folders.`)
    return undefined
  }
  const version = valueAt(manifest.value, 'version')
  if (typeof version !== 'string') return `${broken ?? `${file} is missing or has no \`version\`.`}${install}`
  // A tag such as `latest` is no range, and cannot be checked on the disk.
  const fits = range === '' || semver.validRange(range) === null || semver.satisfies(version, range)
  return fits ? undefined : `The installed version, ${code(version)}, does not fit ${code(range)}.${install}`
}
