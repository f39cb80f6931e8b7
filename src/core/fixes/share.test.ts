import { describe, expect, test } from 'vitest'
import { selectAgents } from '../agents/select'
import { absolute, ALL, projectWith, rules, THREE, written } from '../findings/findings.test-helper'
import { newFindingsOf } from '../findings/newcomers'
import { nowhere } from '../projects/personal'
import { planSharing } from './share'

const SHOP = rules('the shop')
const LINK = { link: 'AGENTS.md' }

function sharing(files, ids, { source = 'AGENTS.md', everyone = ids, merged = [], isPersonal = false } = {}) {
  const { place, machine, agents, findings } = projectWith(files, everyone, { isPersonal })
  const chosen = { agents: selectAgents(ids.split(',')), everyone: agents, isPersonal }
  const { writes, notes, skipped } = planSharing(isPersonal ? nowhere(machine) : place, {
    ...chosen,
    source: absolute(source),
    merged: merged.map(absolute),
  })
  return {
    written: written(writes),
    notes,
    skipped,
    after: () => findings(writes),
    sideEffects: () => newFindingsOf(findings(), findings(writes), writes).map(({ message }) => message),
  }
}

describe('a project', () => {
  test('an import goes before a link, and an agent that has the file needs neither', () => {
    expect(sharing({ 'AGENTS.md': SHOP }, THREE)).toMatchObject({ notes: [], skipped: [] })
    expect(sharing({ 'AGENTS.md': SHOP }, THREE).written).toEqual({ 'GEMINI.md': '@AGENTS.md\n' })
  })

  test('an agent without imports gets a link', () => {
    expect(sharing({ 'CLAUDE.md': SHOP }, 'codex', { source: 'CLAUDE.md' }).written).toEqual({
      'AGENTS.md': { link: 'CLAUDE.md' },
    })
  })

  test('all eleven get it once', () => {
    const { notes, skipped, after } = sharing({ 'AGENTS.md': SHOP, 'CLAUDE.md': '@AGENTS.md\n' }, ALL)
    expect([notes, skipped, after()]).toEqual([[], [], []])
  })

  test('a link is taken where an import would send it twice', () => {
    const files = { 'AGENTS.md': SHOP, 'CLAUDE.md': '@AGENTS.md\n' }
    expect(sharing(files, 'claude-code,copilot-cli').written).toEqual({ 'CLAUDE.md': LINK })
  })

  test.each([
    ['Mine.\r\n', '@AGENTS.md\r\n\r\nMine.\r\n'],
    ['\uFEFFMine.\n', '\uFEFFMine.\n\n@AGENTS.md\n'],
    ['---\na: b\n---\nMine.', '---\na: b\n---\nMine.\n\n@AGENTS.md\n'],
  ])('own text is kept as it is: %j', (before, after) => {
    expect(sharing({ 'AGENTS.md': SHOP, 'GEMINI.md': before }, 'gemini-cli').written).toEqual({ 'GEMINI.md': after })
  })

  test('a copy gives way, but not one with front matter or an order of its own', () => {
    const beside = (text) => sharing({ 'AGENTS.md': SHOP, 'GEMINI.md': text }, 'gemini-cli').written
    expect(beside(SHOP.replaceAll('\n', '\r\n'))).toEqual({ 'GEMINI.md': '@AGENTS.md\n' })
    expect(beside(`---\nowner: me\n---\n${SHOP}`)).toEqual({})
    expect(beside(SHOP.split('\n').reverse().join('\n'))).toEqual({})
  })

  test('it says who is left and why, until that file is merged', () => {
    const files = { 'CLAUDE.md': SHOP, 'AGENTS.md': rules('Codex') }
    expect(sharing(files, 'codex', { source: 'CLAUDE.md' }).skipped).toEqual([
      expect.stringMatching(/^Codex is left out\. It reads `AGENTS.md`, which has text of its own/),
    ])
    const merged = sharing(files, 'codex', { source: 'CLAUDE.md', merged: ['AGENTS.md'] })
    expect([merged.written, merged.skipped]).toEqual([{ 'AGENTS.md': { link: 'CLAUDE.md' } }, []])
  })

  test('a new CLAUDE.md is said to turn off the fallback to AGENTS.md', () => {
    const files = { 'GEMINI.md': SHOP, 'web/AGENTS.md': rules('the web') }
    expect(sharing(files, 'claude-code', { source: 'GEMINI.md' }).sideEffects()).toEqual([
      expect.stringMatching(/Claude Code never gets `web\/AGENTS.md`.*`CLAUDE.md` hides it/),
    ])
  })

  test('Shelley is said to send the stub', () => {
    const files = { 'AGENTS.md': SHOP, '~/CLAUDE.md': 'This hides every AGENTS.md below.\n' }
    expect(sharing(files, 'claude-code', { everyone: 'claude-code,shelley' })).toMatchObject({
      written: { 'CLAUDE.md': '@AGENTS.md\n' },
      notes: ['Shelley will also send the line `@AGENTS.md` as plain text.'],
    })
  })
})

describe('the personal files', () => {
  const options = { source: '~/.codex/AGENTS.md', isPersonal: true }

  test('each agent is reached by the means that works for it', () => {
    const { written, notes, skipped, after } = sharing({ '~/.codex/AGENTS.md': SHOP }, THREE, options)
    // Gemini CLI imports nothing from outside its own folder.
    expect(written).toEqual({
      '~/.claude/CLAUDE.md': '@../.codex/AGENTS.md\n',
      '~/.gemini/GEMINI.md': { link: '../.codex/AGENTS.md' },
    })
    expect([notes, skipped, after()]).toEqual([[], [], []])
  })

  test('a file that can neither import it nor give way is left, and named', () => {
    const { written, skipped } = sharing(
      { '~/.codex/AGENTS.md': SHOP, '~/.gemini/GEMINI.md': 'Mine.\n' },
      'gemini-cli',
      options,
    )
    expect([written, skipped]).toEqual([
      {},
      [expect.stringMatching(/^Gemini CLI is left out.*`~\/.gemini\/GEMINI.md`/)],
    ])
  })
})
