import { execFileSync } from 'node:child_process'
import { symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Files that must not hang Foreword or exhaust it: how to make each, and the problem that it is reported as. */
export const HOSTILE_FILES = {
  'a pipe': { problem: 'special', make: (at) => execFileSync('mkfifo', [at]) },
  '/dev/zero': { problem: 'special', make: (at) => symlinkSync('/dev/zero', at) },
  'a link loop': { problem: 'link-loop', make: (at) => symlinkSync(at, at) },
  'a 3 GB file': {
    problem: 'too-large',
    make(at) {
      writeFileSync(at, '')
      truncateSync(at, 3 * 2 ** 30)
    },
  },
  '20,000 levels of quotes': {
    problem: 'too-deep',
    make: (at) => writeFileSync(at, `${'>'.repeat(20_000)} <!-- a -->\n`),
  },
  '20,000 levels of lists': { problem: 'too-deep', make: (at) => writeFileSync(at, `${'- '.repeat(20_000)}a\n`) },
}

/** Nine levels of 60 files, each of which imports all of the next level. The last level imports the first again. */
export function writeImportBomb(folder) {
  const imports = (level) => Array.from({ length: 60 }, (_, index) => `@level-${level % 9}-${index}.md\n\n`).join('')
  for (const name of ['CLAUDE.md', 'GEMINI.md']) writeFileSync(join(folder, name), imports(0))
  for (let level = 0; level < 9; level++) {
    for (let index = 0; index < 60; index++)
      writeFileSync(join(folder, `level-${level}-${index}.md`), imports(level + 1))
  }
}
