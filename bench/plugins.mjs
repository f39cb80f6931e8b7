// A whole preview of a home with 500 skills in 30 plugins, beside one with the same skills in the personal folder.
import { execFileSync } from 'node:child_process'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'

const PLUGINS = 30
const SKILLS = 500
const STORE = 'home/.claude/plugins'

const plugins = Array.from({ length: PLUGINS }, (_, index) => `plugin-${index}`)
const folderOf = (plugin) => `${STORE}/cache/market/${plugin}/1.0.0`
const byId = (valueOf) => Object.fromEntries(plugins.map((plugin) => [`${plugin}@market`, valueOf(plugin)]))

function skillsIn(folderAt) {
  const skills = Array.from({ length: SKILLS }, (_, index) => [
    `${folderAt(index)}/skills/skill-${index}/SKILL.md`,
    `---\nname: skill-${index}\ndescription: Use this for task ${index}, when the user asks to plan, build or review it.\n---\nFollow the steps.\n`,
  ])
  return Object.fromEntries(skills)
}

function installs() {
  const files = {
    'home/.claude/settings.json': { enabledPlugins: byId(() => true) },
    [`${STORE}/known_marketplaces.json`]: {
      market: { source: { source: 'git' }, installLocation: `$ROOT/${STORE}/market`, lastUpdated: '2026-01-01' },
    },
    [`${STORE}/installed_plugins.json`]: {
      version: 2,
      plugins: byId((plugin) => [{ scope: 'user', installPath: `$ROOT/${folderOf(plugin)}` }]),
    },
    [`${STORE}/market/.claude-plugin/marketplace.json`]: {
      name: 'market',
      owner: { name: 'Ann' },
      plugins: plugins.map((name) => ({ name, source: `./${name}` })),
    },
  }
  for (const name of plugins) files[`${folderOf(name)}/.claude-plugin/plugin.json`] = { name }
  return Object.fromEntries(Object.entries(files).map(([path, value]) => [path, JSON.stringify(value)]))
}

const homes = [
  { ...installs(), ...skillsIn((index) => folderOf(plugins[index % PLUGINS])) },
  skillsIn(() => 'home/.claude'),
].map((files) => new Sandbox({ files, cwd: 'home/shop' }))

const commands = homes.map(({ cwd, env }) => {
  const args = [CLI, 'preview', '--json', '--agent', 'claude-code', '--cwd', cwd]
  const [{ skills }] = JSON.parse(execFileSync(process.execPath, args, { env, maxBuffer: 2 ** 30 }))
  if (skills.length !== SKILLS) throw new Error(`The preview offers ${skills.length} skills, not ${SKILLS}.`)
  return ['env', `HOME=${env.HOME}`, process.execPath, ...args]
})
const [withPlugins, plain] = timeCommands(commands, { env: homes[0].env, rounds: 11 })
report(`${SKILLS} skills in ${PLUGINS} plugins`, withPlugins, {
  baseline: { name: 'no plugins', value: plain },
  maxRatio: 2,
})
for (const home of homes) home.remove()
