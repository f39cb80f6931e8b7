// npm runs this after `npm ci`, before `npm pack`, and in its own clone when it installs from a git URL.
import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ROOT } from './electron.mjs'

const npm = (args) => execSync(`npm ${args} --global=false --prefix=.`, { cwd: ROOT, stdio: 'inherit' })

/** Where `npm install --global GIT-URL` has linked its temporary clone, in place of installing the clone's tools. */
function linkToClone() {
  if (process.env.npm_config_global !== 'true' || !basename(ROOT).startsWith('git-clone')) return undefined
  const link = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'foreword')
  return existsSync(link) && realpathSync(link) === realpathSync(ROOT) ? link : undefined
}

const link = linkToClone()
if (link && existsSync(join(ROOT, 'out'))) {
  // This is npm's second call. It would next unpack through the link, and then delete the clone.
  unlinkSync(link)
  mkdirSync(link)
} else {
  if (!existsSync(join(ROOT, 'node_modules'))) npm('ci --include=dev --ignore-scripts --no-audit')
  npm('run --silent build')
}
