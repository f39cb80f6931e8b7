// Sub-agents, which Codex calls roles.
import type { Extra } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { expandHome } from '../../disk/paths'
import { isRecord, keysAt, valueAt } from '../../formats/json'
import { byteOrder } from '../../text/order'
import { setting, userConfig } from './config'
import { countedLayers, layersOf, type Layer } from './layers'
import { readRole, textAt } from './role-file'

interface Role {
  extra: Extra
  /** The file with its settings, which a table need not have. */
  file?: string
  note?: string
}

export function roles(run: Run): Extra[] {
  const layers = layersOf(run).filter(({ scope, path }) => scope === 'project' || path === userConfig(run))
  const all: Role[] = []
  const winners = new Map<string, Role>()
  for (const layer of layers.reverse()) {
    const firsts = new Map<string, Role>()
    for (const role of rolesIn(run, layer)) {
      all.push(role)
      const { extra } = role
      if (layer.untrusted) Object.assign(extra, { state: 'untrusted', reason: layer.untrusted })
      if (extra.state !== 'offered') continue
      const first = firsts.get(extra.name)
      if (first) shadow(run, role, first, 'comes first')
      else replace(run, role, winners)
      firsts.set(extra.name, first ?? role)
    }
  }
  const off = whyNoRoles(run)
  return all
    .map(({ extra, note }): Extra => {
      if (extra.state !== 'offered') return extra
      if (off) return { ...extra, ...off }
      return { ...extra, entry: `${extra.name}: {\n${extra.description}${note ? `\n${note}` : ''}\n}` }
    })
    .sort((a, b) => byteOrder(a.name, b.name))
}

/** A role takes the place of an earlier layer's, and inherits what it lacks. */
function replace(run: Run, role: Role, winners: Map<string, Role>): void {
  const { extra } = role
  const earlier = winners.get(extra.name)
  extra.description ??= earlier?.extra.description
  if (extra.description === undefined) {
    Object.assign(extra, { state: 'rejected', reason: 'It has no `description`.' })
    return
  }
  if (role.file === undefined) role.note = earlier?.note
  if (earlier) shadow(run, earlier, role, 'replaces it')
  winners.set(extra.name, role)
}

function shadow(run: Run, { extra }: Role, by: Role, how: string): void {
  const other = by.extra.path ?? ''
  Object.assign(extra, { state: 'shadowed', other, reason: `A role of the same name in ${run.show(other)} ${how}.` })
}

function whyNoRoles(run: Run): Pick<Extra, 'state' | 'reason'> | undefined {
  const layers = countedLayers(run)
  const [enabled, model] = [setting(layers, 'agents', 'enabled'), setting(layers, 'model')]
  if (enabled?.value === false) {
    return { state: 'disabled', reason: `\`agents.enabled\` is false in ${run.show(enabled.path)}.` }
  }
  if (model?.value !== 'gpt-5.5') return undefined
  return { state: 'skipped', reason: `${run.show(model.path)} chooses \`gpt-5.5\`, whose first request has no roles.` }
}

/** The layer's tables, then the files that no table names. */
function rolesIn(run: Run, layer: Layer): Role[] {
  const tables = keysAt(layer.value, 'agents')
    .filter((name) => isRecord(valueAt(layer.value, 'agents', name)))
    .sort(byteOrder)
    .map((name) => fromTable(run, layer, name))
  const named = new Set(tables.map(({ file }) => file))
  const files = walkFolder(run, run.path.join(layer.folder, 'agents'))
    .map(({ path }) => path)
    .filter((path) => run.path.extname(path) === '.toml' && !named.has(path))
  return [...tables, ...files.map((path) => fromFile(run, layer, path))]
}

function fromTable(run: Run, { path, folder, scope, value }: Layer, name: string): Role {
  const table = valueAt(value, 'agents', name)
  const extra: Extra = { kind: 'sub-agent', name, path, scope, state: 'offered' }
  const given = valueAt(table, 'config_file')
  const file = typeof given === 'string' ? run.path.resolve(folder, expandHome(run.path, run.home, given)) : undefined
  const rejected = (reason: string): Role => ({ extra: { ...extra, state: 'rejected', reason }, file })
  const description = textAt(table, 'description')
  if (description === '') return rejected('Its `description` is blank.')
  if (file === undefined) return { extra: { ...extra, description } }

  const { value: own, error } = readRole(run, file)
  if (!own) return rejected(`Its \`config_file\` is ${run.show(file)}. ${error}`)
  const fields = { name: own.name ?? name, description: own.description ?? description }
  return { extra: { ...extra, ...fields, path: file }, file, note: own.note }
}

function fromFile(run: Run, { scope }: Layer, path: string): Role {
  const { value: own, error } = readRole(run, path)
  const name = own?.name ?? run.path.basename(path, '.toml')
  const extra: Extra = { kind: 'sub-agent', name, description: own?.description, path, scope, state: 'offered' }
  if (own?.name && own.hasInstructions) return { extra, file: path, note: own.note }
  const reason = error ?? `Its \`${own.name ? 'developer_instructions' : 'name'}\` is missing or blank.`
  return { extra: { ...extra, state: 'rejected', reason }, file: path }
}
