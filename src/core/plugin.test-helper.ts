export const PLUGIN = '.claude/plugins/cache/shop/kit/1.0.0'

/** Claude Code's plugin `kit@shop` with these files, installed and turned on. Names are from `home`. */
export function pluginWith(home, files, { isOn = true } = {}) {
  const market = '.claude/plugins/marketplaces/shop'
  const source = { source: 'github', repo: 'shop/plugins' }
  const records = {
    '.claude/settings.json': { enabledPlugins: { 'kit@shop': isOn } },
    '.claude/plugins/known_marketplaces.json': {
      shop: { source, installLocation: `${home}/${market}`, lastUpdated: '2026-01-01T00:00:00.000Z' },
    },
    '.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'kit@shop': [{ scope: 'user', installPath: `${home}/${PLUGIN}`, version: '1.0.0' }] },
    },
    [`${market}/.claude-plugin/marketplace.json`]: {
      name: 'shop',
      owner: { name: 'Shop' },
      plugins: [{ name: 'kit', source: './kit' }],
    },
    [`${PLUGIN}/.claude-plugin/plugin.json`]: { name: 'kit', version: '1.0.0' },
  }
  return Object.fromEntries([
    ...Object.entries(records).map(([name, value]) => [name, JSON.stringify(value, null, 2)]),
    ...Object.entries(files).map(([name, entry]) => [`${PLUGIN}/${name}`, entry]),
  ])
}

export const under = (top, files) =>
  Object.fromEntries(Object.entries(files).map(([name, entry]) => [`${top}/${name}`, entry]))
