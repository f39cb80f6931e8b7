// Builds out/. With `--if-stale`, only if something that goes into the build has changed since the last one.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, runNode } from './electron.mjs'

const INPUTS = [
  'src',
  'resources',
  'scripts',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'electron.vite.config.ts',
]
// Every build empties this folder, so one that fails leaves no stamp. Packages leave out `.cache` files.
const STAMP = join(ROOT, 'out/main/inputs.cache')

function filesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path]
  return readdirSync(join(ROOT, path)).flatMap((name) => filesIn(join(path, name)))
}

/** By contents, since a file that is moved or restored can keep an old date. The bytecode depends on Node's version. */
function hashOfInputs() {
  const hash = createHash('sha256').update(process.version + process.arch)
  for (const file of INPUTS.flatMap(filesIn).sort()) hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)))
  return hash.digest('hex')
}

const inputs = hashOfInputs()
const isCurrent = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === inputs
if (!isCurrent || !process.argv.includes('--if-stale')) {
  runNode('node_modules/electron-vite/bin/electron-vite.js', ['build', '--logLevel', 'warn'])
  runNode('scripts/code-cache.mjs', [])
  writeFileSync(STAMP, inputs)
}
