export const SETTINGS = '/home/.claude/settings.json'
export const KNOWN = '/home/.claude/plugins/known_marketplaces.json'
export const RECORDS = '/home/.claude/plugins/installed_plugins.json'

const cloneOf = (market) => `/home/.claude/plugins/marketplaces/${market}`
export const catalogueOf = (market) => `${cloneOf(market)}/.claude-plugin/marketplace.json`
export const folderOf = (id) => `/home/.claude/plugins/cache/${id.split('@').reverse().join('/')}/1.0.0`
export const manifestOf = (id) => `${folderOf(id)}/.claude-plugin/plugin.json`
export const skillOf = (id) => `${folderOf(id)}/skills/go/SKILL.md`

/** A home in which these plugins are installed from cloned marketplaces, and on. Each has the skill `go`. */
export function installed(...ids) {
  const tree = { [SETTINGS]: { enabledPlugins: {} }, [KNOWN]: {}, [RECORDS]: { version: 2, plugins: {} } }
  for (const id of ids) {
    const [name, market] = id.split('@')
    tree[SETTINGS].enabledPlugins[id] = true
    tree[KNOWN][market] = { source: { source: 'git' }, installLocation: cloneOf(market), lastUpdated: '2026-01-01' }
    tree[RECORDS].plugins[id] = [{ scope: 'user', installPath: folderOf(id) }]
    tree[catalogueOf(market)] ??= { name: market, owner: { name: 'Ann' }, plugins: [] }
    tree[catalogueOf(market)].plugins.push({ name, source: `./${name}` })
    tree[manifestOf(id)] = { name }
    tree[skillOf(id)] = '---\ndescription: Go on.\n---\nSteps.\n'
  }
  return tree
}

/** Writes the JSON files of a tree as text, unless they are text already. */
export function written(tree) {
  const textOf = (path, value) => (path.endsWith('.json') && typeof value !== 'string' ? JSON.stringify(value) : value)
  return Object.fromEntries(Object.entries(tree).map(([path, value]) => [path, textOf(path, value)]))
}
