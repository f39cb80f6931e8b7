// Fetching a release from npm: the only step that uses the network.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'

function npm(purpose, ...args) {
  const { status, stdout, stderr, error } = spawnSync('npm', [...args, '--loglevel=error'], { encoding: 'utf8' })
  if (status !== 0) throw new Error(`npm could not ${purpose}.\n${error?.message ?? stderr.trim()}`)
  return stdout.trim()
}

export function requireNode(id, { oldestNode = '0' }) {
  if (process.versions.node.localeCompare(oldestNode, 'en', { numeric: true }) < 0)
    throw new Error(
      `\`${id}\` needs Node ${oldestNode} or later, and the recorder is running on ${process.versions.node}. ` +
        'Put a newer Node first on `PATH` and run it again.',
    )
}

/** The exact version behind a tag or a version. */
export function resolveVersion({ npmPackage }, wanted = 'latest') {
  const spec = `${npmPackage}@${wanted}`
  const versions = [JSON.parse(npm(`find \`${spec}\``, 'view', spec, 'version', '--json') || '[]')].flat()
  if (versions.length !== 1) throw new Error(`\`${spec}\` names ${versions.length} releases. Give an exact version.`)
  return versions[0]
}

/** Returns the full path of the program. Install scripts are off, so no code of the agent's runs with a network. */
export function install({ npmPackage, program }, version, folder) {
  const spec = `${npmPackage}@${version}`
  npm(`install \`${spec}\``, 'install', spec, '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund')
  const path = join(folder, 'node_modules', program)
  if (!existsSync(path)) throw new Error(`\`${spec}\` was installed, but it has no \`${program}\`.`)
  return path
}
