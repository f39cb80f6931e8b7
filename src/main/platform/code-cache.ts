// Compiling takes longer than a whole preview, so the build stores each chunk's bytecode (scripts/code-cache.mjs).
// Node 22 can do this by itself, with `module.enableCompileCache`.
import { isAscii } from 'node:buffer'
import { existsSync, readFileSync } from 'node:fs'
import Module, { createRequire } from 'node:module'
import path from 'node:path'
import { Script } from 'node:vm'

type Chunk = (exports: unknown, require: NodeJS.Require, module: NodeJS.Module, file: string, folder: string) => void

/** Loads chunks from their bytecode, where the build has left some for this very Node. */
export function useCodeCache(): void {
  const { extensions } = createRequire(__filename)
  const loadFromSource = extensions['.js']
  extensions['.js'] = (module, filename) => {
    const cache = `${filename}.${process.version}-${process.arch}.cache`
    if (!existsSync(cache)) return void loadFromSource(module, filename)
    const source = readFileSync(filename)
    // Decoding UTF-8 would take a tenth of a preview's time.
    const script = new Script(Module.wrap(source.toString(isAscii(source) ? 'latin1' : 'utf8')), {
      filename,
      cachedData: readFileSync(cache),
    })
    const chunk = script.runInThisContext() as Chunk
    chunk(module.exports, createRequire(filename), module, filename, path.dirname(filename))
  }
}
