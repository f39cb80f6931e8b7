import { describe, expect, test } from 'vitest'
import { agentById, selectAgents } from '../agents/select'
import { differencesBetween } from './differences'
import { placeIn, previewOf, repository } from './preview.test-helper'
import { previewsOf } from './previews'

const [shelley, nimlet, raunen] = ['shelley', 'nimlet', 'raunen'].map(agentById)
const shop = repository('/home/shop')
const lines = (count) => `${'x'.repeat(99)}\n`.repeat(count)
const fates = ({ sources }) => sources.map(({ shown, scope, fate }) => `${shown} ${scope} ${fate}`)

describe('fates', () => {
  test('every file on the way is accounted for, with its scope', () => {
    const tree = {
      ...shop,
      '/home/shop/AGENTS.md': 'a',
      '/home/shop/CLAUDE.md': 'b',
      '/home/shop/web/AGENTS.md': '',
      '/home/shop/web/AGENT.md': 'c',
    }
    expect(fates(previewOf(nimlet, tree, { cwd: '/home/shop/web' }))).toEqual([
      '~/.nimlet/AGENTS.md personal missing',
      'AGENTS.md project sent',
      'CLAUDE.md project hidden',
      'web/AGENTS.md folder empty',
      'web/AGENT.md folder not-read',
    ])
  })

  test('a cut names the lines that are lost, not the line that it follows', () => {
    const { source } = previewOf(raunen, { '/home/shop/AGENTS.md': lines(400) })
    expect(source('/home/shop/AGENTS.md')).toMatchObject({ fate: 'cut', lost: { from: 328, to: 400 } })
  })

  test('a file that gets no room is shown as dropped', () => {
    const full = 'x'.repeat(32_768)
    const tree = {
      '/home/.config/raunen/AGENTS.md': full,
      '/home/shop/AGENTS.md': full,
      '/home/shop/web/AGENTS.md': 'One.\nTwo.\n',
    }
    const { source, preamble } = previewOf(raunen, tree, { cwd: '/home/shop/web' })
    expect(source('/home/shop/web/AGENTS.md')).toMatchObject({
      fate: 'cut',
      label: 'dropped whole',
      lost: { from: 1, to: 2 },
    })
    expect(preamble.endsWith('x')).toBe(true)
  })

  test('a file that is sent twice says so', () => {
    expect(previewOf(nimlet, { '/home/shop/AGENTS.md': 'a' }).source('/home/shop/AGENTS.md')).toMatchObject({
      times: 2,
      label: 'sent twice',
    })
  })

  test('a name in the wrong letter case is named as the cause, unless the disk ignores case', () => {
    const tree = { ...shop, '/home/shop/agents.md': 'a' }
    expect(previewOf(raunen, tree).source('/home/shop/agents.md')).toMatchObject({
      fate: 'not-read',
      problem: 'letter-case',
    })
    expect(fates(previewOf(raunen, tree, { ignoresCase: true })).slice(1)).toEqual(['AGENTS.md project sent'])
  })

  test('a file that is not UTF-8 is marked as garbled', () => {
    const { source } = previewOf(shelley, { '/home/shop/AGENTS.md': Buffer.from('café', 'latin1') })
    expect(source('/home/shop/AGENTS.md')).toMatchObject({ fate: 'sent', problem: 'not-utf8' })
  })
})

describe('caveats', () => {
  const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)

  test('a prompt hook is a warning', () => {
    expect(warnings(previewOf(shelley, {}))).toEqual([])
    expect(warnings(previewOf(shelley, { '/home/.config/shelley/hooks/system-prompt': '#!/bin/sh' }))[0]).toContain(
      'hook',
    )
  })

  test('an unanswered trust question is a warning only where something hangs on it', () => {
    expect(warnings(previewOf(nimlet, { '/home/shop/AGENTS.md': 'a' }))).toEqual([])
    const preview = previewOf(nimlet, { '/home/shop/.nimlet/SYSTEM.md': 'a' })
    expect(warnings(preview)[0]).toContain('no saved answer')
    expect(preview.source('/home/shop/.nimlet/SYSTEM.md')).toMatchObject({ problem: 'untrusted' })
  })

  test('a settings file that does not parse is named, with its effect', () => {
    const preview = previewOf(raunen, { '/home/.config/raunen/skills.json': '\uFEFF{}' })
    expect(preview.source('/home/.config/raunen/skills.json').reason).toMatch(/byte-order mark.*drops every skill/)
  })
})

describe('differences', () => {
  const differences = (tree, cwd) =>
    differencesBetween(
      previewsOf(placeIn({ ...shop, ...tree }, { cwd }), selectAgents(['shelley', 'nimlet', 'luxe', 'raunen'])),
    )

  test('there are none when all get the same file', () => {
    expect(differences({ '/home/shop/AGENTS.md': 'a', '/home/shop/CLAUDE.md': { link: 'AGENTS.md' } })).toEqual([])
  })

  test('an agent that gets nothing is named once', () => {
    expect(differences({ '/home/shop/CLAUDE.md': 'a' })).toEqual(['raunen gets none of this project’s guidance.'])
  })

  test('cuts come first, then overrides and listings', () => {
    const tree = {
      '/home/shop/AGENTS.md': lines(300),
      '/home/shop/a/AGENTS.md': 'a',
      '/home/shop/a/b/AGENTS.md': 'b',
      '/home/shop/a/b/AGENTS.override.md': 'c',
    }
    expect(differences(tree, '/home/shop/a/b')).toEqual([
      'Luxe loses lines 241 to 300 of `AGENTS.md`.',
      'nimlet reads `a/b/AGENTS.override.md` in place of `a/b/AGENTS.md`.',
      'Shelley gets only the path of `a/AGENTS.md`.',
      'Only nimlet gets `a/b/AGENTS.override.md`.',
    ])
  })
})
