// A marketplace that is a folder on this disk. Its plugins load in place, with no record.
import { objectIn } from '../../agent-kit/json-file'
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { parseJson, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { code } from '../../text/words'
import { rootOf } from './places'
import { decidingLayer } from './settings'

const CATALOGS = ['.github/plugin/marketplace.json', '.claude-plugin/marketplace.json']

/** A plugin's folder, or a sentence that says why there is none. Undefined if the marketplace is not a local one. */
export function inLocalMarketplace(run: Run, market: string, name: string): Parsed<string> | undefined {
  const { path, files } = run
  const layer = decidingLayer(run, 'extraKnownMarketplaces', market)
  const source = valueAt(layer?.values, 'extraKnownMarketplaces', market, 'source')
  if (!layer || valueAt(source, 'source') !== 'directory') return undefined
  const written = valueAt(source, 'path')
  if (typeof written !== 'string' || isOverlong(written)) {
    return { error: `The marketplace ${code(market)} in ${run.show(layer.path)} has no \`path\`.` }
  }

  const top = path.resolve(rootOf(run), written)
  const at = CATALOGS.map((catalog) => path.join(top, catalog)).find((catalog) => files.isPresent(catalog))
  if (!at) return { error: `${run.show(top)} has no \`marketplace.json\` in \`.github/plugin\` or \`.claude-plugin\`.` }
  const { value: catalog, error } = objectIn(run, at, parseJson)
  if (error !== undefined) return { error }
  const entries: unknown[] = Array.isArray(catalog.plugins) ? catalog.plugins : []
  const entry = entries.find((each) => valueAt(each, 'name') === name)
  if (!entry) return { error: `${run.show(at)} does not list it.` }
  const folder = valueAt(entry, 'source')
  return typeof folder === 'string' && !isOverlong(folder)
    ? { value: path.resolve(top, folder) }
    : { error: `Its \`source\` in ${run.show(at)} is not a folder’s path, and it is not installed.` }
}
