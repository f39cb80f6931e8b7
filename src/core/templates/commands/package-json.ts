import { isRecord, parseJson, valueAt } from '../../formats/json'
import { byName, hasAny, plainText, type Manifest, type Surroundings } from './manifest'

// A stray `package-lock.json` beside another lock file is the usual accident, so npm comes last.
const MARKERS = {
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
}

export const packageJson: Manifest = {
  names: ['package.json'],
  commands(text, around) {
    const { value, error } = parseJson(text)
    if (error !== undefined) return { error }
    if (!isRecord(value)) return { error: 'it is not a JSON object' }
    const manager = managerOf(around)
    const scripts = Object.entries(isRecord(value.scripts) ? value.scripts : {})
      // `npm init` writes a test script that only fails.
      .filter(([, script]) => typeof script === 'string' && script.trim() && !script.includes('no test specified'))
      .map(([name]) => name)
    // `bun test` is Bun's own runner, not the script.
    const run = (name: string): string =>
      name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`
    return { value: { ...byName(scripts, run), install: `${manager} install` } }
  },
}

function managerOf({ files, upward }: Surroundings): string {
  for (const folder of upward) {
    const { value } = parseJson(plainText(files.text(files.path.join(folder, 'package.json')) ?? ''))
    const declared = valueAt(value, 'packageManager')
    const manager =
      Object.keys(MARKERS).find((name) => typeof declared === 'string' && declared.split('@')[0] === name) ??
      Object.entries(MARKERS).find(([, names]) => hasAny(files, folder, names))?.[0]
    if (manager) return manager
  }
  return 'npm'
}
