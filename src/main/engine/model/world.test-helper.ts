// The machine that the model-based test works on, and the promises that must hold on it after every step.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { expect } from 'vitest'
import { Sandbox } from '../../../../conformance/suite.mjs'
import { InputError } from '../../../core/base/input-error'
import { editorText } from '../../../core/changes/edited-text'
import { ABSENT, isSame } from '../../../core/disk/contents'
import { rules, skill, utf16 } from '../../../core/findings/findings.test-helper'
import { marked } from '../../../core/library/library.test-helper'
import { calls } from '../../../shared/api'
import { draftHandlers } from '../../features/editor/drafts'
import { runJob } from '../../features/jobs'
import { NO_CALLER } from '../../platform/caller'
import { createEngine } from '../engine'

export const AGENTS = ['claude-code', 'codex', 'gemini-cli', 'opencode']

const bundle = (folder, name) => ({
  [`${folder}/SKILL.md`]: skill(name),
  [`${folder}/scripts/run.sh`]: `echo ${name}\n`,
})

/** `shop` and `blog` are the user's projects, `loose` is a repository that is not, and `shop` points outside itself. */
const TREE = {
  ...Object.fromEntries(
    ['shop', 'blog', 'loose', 'checkout'].map((name) => [`${name}/.git/HEAD`, 'ref: refs/heads/main\n']),
  ),
  ...Object.fromEntries(
    ['shop', 'blog', 'loose', 'checkout'].flatMap((name) =>
      ['objects', 'refs'].map((part) => [`${name}/.git/${part}`, { dir: true }]),
    ),
  ),
  'shop/AGENTS.md': `# Shop\n\n${rules('the shop', 4)}- Only in AGENTS.\n\n## Drafts\n\n${rules('drafts', 3)}`,
  'shop/CLAUDE.md': `\uFEFF# Shop\n\n${rules('the shop', 4)}- Only in CLAUDE, with @docs/style.md\n`.replaceAll(
    '\n',
    '\r\n',
  ),
  'shop/CLAUDE.local.md': 'Only for me.\n',
  'shop/docs/style.md': rules('style', 2),
  'shop/api/AGENTS.md': { link: '../../private/key' },
  'shop/opencode.json': '{ "instructions": ["~/private/diary.txt"] }\n',
  'shop/.gitignore': { link: '../.claude/CLAUDE.md' },
  ...bundle('shop/.claude/skills/deploy', 'deploy'),
  'shop/.agents/skills/borrowed': { link: '../../../private/borrowed' },
  'blog/AGENTS.md': `${rules('the blog', 3)}\n## Drafts\n\n${rules('drafts', 2)}\n${marked(rules('the blog’s safety', 2))}`,
  'blog/.gitignore': '.gemini/\n',
  ...bundle('blog/.agents/skills/publish', 'publish'),
  'loose/AGENTS.md': rules('the loose one', 3),
  '.claude/CLAUDE.md': rules('me', 3),
  '.codex/AGENTS.md': { link: '../dotfiles/codex.md' },
  'dotfiles/codex.md': `# Mine\n\n${rules('my other agent', 3)}`,
  ...bundle('.claude/skills/tidy', 'tidy'),
  '.claude/skills/kit/.claude-plugin/plugin.json': '{ "name": "kit" }\n',
  '.claude/skills/linked': { link: '../../checkout/skills/linked' },
  ...bundle('checkout/skills/linked', 'linked'),
  ...bundle('pack/fresh', 'fresh'),
  'library/security.md': `## Security\n\n${rules('security', 3)}`,
  'library/personal.md': rules('all my agents', 2),
  'private/key': 'A private key.\n',
  'private/diary.txt': { base64: utf16('Dear diary.\n').toString('base64') },
  ...bundle('private/borrowed', 'borrowed'),
}

const textOf = (bytes) => editorText({ kind: 'file', bytes })

export class World {
  sandbox = new Sandbox({
    files: Object.fromEntries(Object.entries(TREE).map(([name, entry]) => [`home/${name}`, entry])),
  })
  host = { home: this.sandbox.home, env: {}, platform: process.platform }
  projects = [this.at('shop'), this.at('blog')]
  /** Every text that Foreword showed or was given, and that the user has not thrown away. */
  owed = new Set()
  /** The paths outside their projects that the user has confirmed. */
  confirmed = new Set()
  /** By version, its path and text. */
  versions = new Map()
  /** The calls that could write, to read when a promise is broken. */
  log = []
  /** The calls whose reviews were applied. */
  applied = new Set()
  #written = 0

  at(name) {
    return this.sandbox.path(`home/${name}`)
  }

  newLine() {
    return `- Line ${++this.#written}.\n`
  }

  async start() {
    const dataFolder = this.sandbox.path('data')
    this.engine = createEngine(
      { host: this.host, agents: AGENTS, library: this.at('library'), dataFolder },
      () => {},
      runJob,
    )
    this.handlers = {
      ...this.engine,
      ...draftHandlers(
        dataFolder,
        () => {},
        () => {},
      ),
    }
  }

  async stop() {
    await this.engine.stop()
  }

  /** As a door makes it. A refusal gives undefined, and any other failure is a fault. */
  async call(name, input = null) {
    if (/plan|apply|save|forget|confirm/.test(name)) this.log.push(`${name} ${JSON.stringify(input).slice(0, 300)}`)
    try {
      return (await this.handlers[name](calls[name].input.parse(input), NO_CALLER)) ?? null
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return undefined
    }
  }

  async indexed() {
    while ((await this.call('projects.dashboard')).pending > 0) await new Promise((resolve) => setTimeout(resolve, 2))
  }

  /** By path, each file's bytes and each link's target. */
  disk(folder = this.host.home, found = new Map()) {
    for (const name of readdirSync(folder).sort()) {
      const at = join(folder, name)
      const stat = lstatSync(at)
      if (stat.isDirectory()) this.disk(at, found)
      else
        found.set(
          at,
          stat.isSymbolicLink()
            ? { kind: 'link', target: readlinkSync(at) }
            : { kind: 'file', bytes: readFileSync(at) },
        )
    }
    return found
  }

  /** Runs `work`, and gives its result with what it changed on the disk. */
  async watching(work) {
    const before = this.disk()
    const result = await work()
    const after = this.disk()
    const paths = [...new Set([...before.keys(), ...after.keys()])].sort()
    const sides = paths.map((path) => ({ path, before: before.get(path) ?? ABSENT, after: after.get(path) ?? ABSENT }))
    return { result, changes: sides.filter((each) => !isSame(each.before, each.after)) }
  }

  /** `folders` are the folders and files that the user meant to change. */
  expectWithin(changes, folders) {
    const isMeant = (path) =>
      this.confirmed.has(path) || folders.some((folder) => (path + sep).startsWith(folder + sep))
    expect(changes.map(({ path }) => path).filter((path) => !isMeant(path))).toEqual([])
  }

  async expectNothingLost() {
    const drafts = await this.call('drafts.list')
    await this.#readHistory()
    const kept = new Set([
      ...[...this.disk().values()].flatMap(({ bytes }) => (bytes ? textOf(bytes) : [])),
      ...drafts.map(({ text }) => text),
      ...[...this.versions.values()].map(({ text }) => text),
    ])
    expect([...this.owed].filter((text) => text !== '' && !kept.has(text))).toEqual([])

    const isPrivate = (path) => relative(this.host.home, path).startsWith(`private${sep}`) && !this.confirmed.has(path)
    expect([...this.versions.values()].map(({ path }) => path).filter(isPrivate)).toEqual([])
  }

  /** Through the calls that a user would make. Versions that were read since the last start are not read again. */
  async #readHistory() {
    const { items } = await this.call('history.journal', { limit: 5000 })
    for (const { path, version, state } of items.flatMap(({ versions }) => versions)) {
      if (state !== 'file' || this.versions.has(version)) continue
      const shown = await this.call('history.read', { path, version })
      this.versions.set(version, { path, text: shown?.text })
    }
  }
}
