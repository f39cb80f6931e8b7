// Stores the bytecode of each chunk of the main build, for src/main/platform/code-cache.ts.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'

const folder = join(import.meta.dirname, '../out/main')

// Only chunks with a hash in their name, since V8 checks no more of the source than its length.
for (const name of readdirSync(folder).filter((each) => /-[\w-]{8}\.js$/.test(each))) {
  const filename = join(folder, name)
  // Every function is compiled, and the flag is then put back because the cache is valid only under the same flags.
  setFlagsFromString('--no-lazy')
  const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename })
  setFlagsFromString('--lazy')
  writeFileSync(`${filename}.${process.version}-${process.arch}.cache`, script.createCachedData())
}
