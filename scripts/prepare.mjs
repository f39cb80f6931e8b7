// npm runs this after `npm ci`, before `npm pack`, and in its own clone when it installs from a git URL.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './electron.mjs'

const npm = (args) => execSync(`npm ${args} --global=false --prefix=.`, { cwd: ROOT, stdio: 'inherit' })

// Under `npm install --global`, npm leaves its clone without the tools that build it.
if (!existsSync(join(ROOT, 'node_modules'))) npm('ci --include=dev --ignore-scripts --no-audit')
npm('run --silent build')
