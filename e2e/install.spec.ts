import { execSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { environmentOf, launchBrowser } from './doors.mjs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'

const ROOT = join(import.meta.dirname, '..')
const NOT_IN_A_CLONE = ['.git', 'node_modules', 'out', 'dist', 'test-results']

// npm alone keeps the real environment, for its registry and its cache.
const npm = (args, cwd) =>
  execSync(`npm ${args} --prefer-offline --no-audit --loglevel=error`, { cwd, encoding: 'utf8', stdio: 'pipe' })

/** Each makes something to install from a copy of the source, since npm builds where it packs. */
const SOURCES = {
  'npm pack'(source) {
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'), 'junction')
    return join(source, npm('pack', source).trim().split('\n').at(-1))
  },
  'a git URL'(source, sandbox) {
    for (const args of [['init'], ['add', '--all'], ['commit', '--message=Copy']]) sandbox.git(source, ...args)
    return `git+${pathToFileURL(source)}`
  },
}

for (const [name, make] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it previews, checks and serves @full`, async ({ sandbox }) => {
    test.setTimeout(400_000)
    const [source, prefix] = ['source', 'prefix'].map((folder) => sandbox.path(folder))
    cpSync(ROOT, source, { recursive: true, filter: (at) => !NOT_IN_A_CLONE.includes(relative(ROOT, at)) })
    npm(`install --global --prefix "${prefix}" "${make(source, sandbox)}"`, sandbox.root)

    const isWindows = process.platform === 'win32'
    const installed = join(prefix, isWindows ? '' : 'lib', 'node_modules/foreword')
    expect(existsSync(join(installed, 'node_modules'))).toBe(false)
    // With a display named, it is the lack of Electron that makes a bare `foreword` serve.
    const options = { cwd: sandbox.path(SHOP), env: { ...environmentOf(sandbox), DISPLAY: ':0' } }
    const command = join(prefix, isWindows ? 'foreword.cmd' : 'bin/foreword')
    const run = (...args) => spawnSync(command, args, { ...options, encoding: 'utf8', shell: isWindows })
    expect(run('preview', '--agent', 'codex')).toMatchObject({ status: 0, stdout: expect.stringContaining('# Shop') })
    expect(run('check', '--agent', 'gemini-cli')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[nothing-arrives]'),
    })

    const browser = await launchBrowser()
    try {
      for (const args of [['serve', '.'], ['.']]) {
        const server = spawn(process.execPath, [join(installed, 'out/main/cli.js'), ...args], options)
        try {
          const note = args.length === 1 && once(server.stderr, 'data')
          const [line] = await once(server.stdout, 'data')
          if (note) expect(String(await note)).toMatch(/^foreword: Electron is not installed[^\n]*\n$/)
          const page = await browser.newPage()
          await page.goto(/http\S+/.exec(line)[0])
          await expect(page.getByRole('region', { name: 'Shelley', exact: true })).toContainText('# Shop')
        } finally {
          server.kill()
          await once(server, 'exit')
        }
      }
    } finally {
      await browser.close()
    }
  })
}
