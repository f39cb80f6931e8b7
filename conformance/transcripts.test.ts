// The readers of transcripts, on what the real agents wrote.
import { appendFileSync, existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { judgeRuns, runTask, useOf } from '../src/core'
import { catchUp } from '../src/main/features/activity/catch-up'
import { findTranscripts } from '../src/main/features/transcripts/find'
import { readTranscripts } from '../src/main/features/transcripts/read'
import { freshMachine } from '../src/main/platform/entries'
import { sandboxWith } from '../src/main/sandbox.test-helper'
import { recordings, transcriptTree, trees, writeTranscripts } from './replay.mjs'

const HOUR = 3_600_000
const countTokens = (text) => text.length

/** A tree with its transcripts. The run is after the files were written, unless `hours` is negative. */
function replay(name, options) {
  const tree = transcriptTree(name)
  const sandbox = sandboxWith(tree.files, tree)
  writeTranscripts(sandbox, name, options)
  return sandbox
}

async function activityIn({ home, env }) {
  const machine = { ...freshMachine({ home, env, platform: 'linux' }), now: Date.now() + 2 * HOUR }
  const work = {
    find: (request) => runTask(findTranscripts(machine, request)),
    read: async (files) => runTask(readTranscripts(machine, files, countTokens)),
  }
  const { known } = await catchUp(work, [])
  const { runs } = runTask(judgeRuns(machine, { runs: known.runs }))
  const { rows } = runTask(useOf(machine, { ...known, filter: {} }, countTokens))
  const own = rows.filter(({ tokens, uses }) => tokens !== undefined || uses > 0)
  const use = Object.fromEntries(own.map(({ kind, name, uses, standing }) => [`${kind} ${name}`, uses || standing]))
  return { known, runs, use, matches: runs.map(({ match }) => match) }
}

const MAIN_FILE = {
  'claude-code': 'home/shop/CLAUDE.md',
  codex: 'home/shop/AGENTS.md',
  'copilot-cli': 'home/shop/AGENTS.md',
  'gemini-cli': 'home/shop/GEMINI.md',
  pi: 'home/shop/AGENTS.md',
}

describe.runIf(process.platform === 'linux')('recorded transcripts', () => {
  test.each(trees)('$name is one confirmed run, with every record known', async ({ name, set }) => {
    const sandbox = replay(name)
    const { runs, known } = await activityIn(sandbox)
    const version = ['pi', 'gemini-cli'].includes(set) ? undefined : recordings[set].version
    expect(runs).toMatchObject([{ agent: set, version, cwd: sandbox.cwd, match: 'confirmed' }])
    expect(Object.values(known.passedOver)).toEqual([0, 0, 0, 0, 0])
  })

  test.each(trees)('nothing of a prompt, a reply or a tool’s output is kept from $name', async ({ name }) => {
    const { known } = await activityIn(replay(name))
    expect(JSON.stringify(known)).not.toMatch(
      /Look around|for May|Done\.|Quoted|quote\.txt|Steps for|Check it|the till|echo /,
    )
  })

  describe.each(Object.entries(MAIN_FILE))('%s', (agent, file) => {
    test.each([
      ['changed-since', 'after', -1],
      ['differs', 'before', 1],
    ])('is %s with an edit %s the run', async (match, _, hours) => {
      const sandbox = replay(`${agent}-guidance`, { hours })
      sandbox.write({ [file]: 'Run no tests.\n' })
      const { runs } = await activityIn(sandbox)
      expect(runs).toMatchObject([{ match }])
      if (hours < 0) expect(runs[0].changed).toContain(sandbox.path(file))
    })

    test('differs if it was sent nothing, and the preview has a file', async () => {
      const sandbox = replay(agent === 'gemini-cli' ? 'gemini-cli-uses' : `${agent}-none`)
      expect(existsSync(sandbox.path(file))).toBe(false)
      appendFileSync(sandbox.path(file), 'Run the tests.\n')
      expect((await activityIn(sandbox)).matches).toEqual(['differs'])
    })
  })

  test.each([
    ['claude-code', /"rendered":/g, '"shown":'],
    ['claude-code', /Contents of /g, 'From '],
    ['claude-code', /.*"attachment":.*\n/g, ''],
    ['claude-code', /"type":"instructions"/g, '"type":"guidance"'],
    ['codex', /content_item_kinds/g, 'kinds'],
    ['codex', /agents_md\.instructions/g, 'project.notes'],
    ['copilot-cli', /system_notifications/g, 'notices'],
    ['gemini-cli', /loaded_context/g, 'memory'],
    ['pi', /"sections":/g, '"parts":'],
    ['pi', /"project_context":/g, '"files":'],
  ])('%s with %s in another form is unknown', async (agent, from, to) => {
    const sandbox = replay(`${agent}-guidance`, { alter: (text) => text.replace(from, to) })
    expect((await activityIn(sandbox)).matches).toEqual(['unknown'])
  })

  test('a run of Gemini CLI says which part was not compared', async () => {
    const { runs } = await activityIn(replay('gemini-cli-guidance'))
    expect(runs[0].reason).toContain('personal guidance')
  })

  const USED = { 'skill deploy': 2, 'skill idle': 'unused' }
  test.each([
    [
      'claude-code-uses',
      {
        ...USED,
        'skill notes': 1,
        'skill audit': 1,
        'skill ship': 1,
        'skill crew:tag': 1,
        'plugin crew': 1,
        'sub-agent checker': 1,
        'sub-agent sleeper': 'unknown',
      },
    ],
    [
      'claude-code-indirect',
      { 'skill audit': 1, 'skill survey': 1, 'sub-agent checker': 1, 'sub-agent surveyor': 'unknown' },
    ],
    [
      'codex-uses',
      {
        ...USED,
        'skill notes': 1,
        'skill audit': 'unused',
        'skill crew:tag': 1,
        'plugin crew': 1,
        'sub-agent checker': 1,
        'sub-agent sleeper': 'unused',
      },
    ],
    [
      'copilot-cli-uses',
      { ...USED, 'skill notes': 'unused', 'skill audit': 1, 'skill tag': 1, 'plugin crew': 1, 'sub-agent checker': 1 },
    ],
    ['pi-uses', { ...USED, 'skill notes': 1, 'skill audit': 1, 'skill tag': 1, 'plugin crew': 1 }],
    ['gemini-cli-uses', { 'skill deploy': 1, 'sub-agent checker': 1 }],
    ...['claude-code', 'codex', 'copilot-cli', 'pi'].map((agent) => [`${agent}-none`, { 'skill idle': 'unused' }]),
  ])('%s has each use once', async (name, use) => {
    expect((await activityIn(replay(name))).use).toEqual(use)
  })

  test.each([
    ['claude-code', '"skill":"deploy"', '"which":"deploy"'],
    ['codex', '<skill>\\n<name>', '<skill>\\n<title>'],
  ])('%s with a use in another form has no unused skill', async (agent, from, to) => {
    const { use } = await activityIn(replay(`${agent}-uses`, { alter: (text) => text.replaceAll(from, to) }))
    expect(use['skill idle']).toBe('unknown')
  })

  test('a skill of Claude Code that is called by a second name is not unused', async () => {
    const alter = (text) =>
      text.replaceAll('"skill":"deploy"', '"skill":"release"').replaceAll('"skill":"crew:tag"', '"skill":"tag"')
    const sandbox = replay('claude-code-uses', { alter })
    sandbox.write({ 'home/.claude/skills/deploy/SKILL.md': '---\nname: release\ndescription: Ships.\n---\nSteps.\n' })
    const { use } = await activityIn(sandbox)
    expect(use).toMatchObject({ 'skill deploy': 2, 'skill crew:tag': 'unknown', 'skill idle': 'unused' })
  })

  test('the file that Claude Code writes at every start is a change only if it shapes the preview', async () => {
    const sandbox = replay('claude-code-guidance', { alter: (text) => text.replaceAll('Run the tests', 'Run none') })
    const judge = async (state) => {
      await setTimeout(20)
      const { known } = await activityIn(sandbox)
      const runs = known.runs.map((run) => ({ ...run, time: Date.now() }))
      await setTimeout(20)
      sandbox.write({ 'home/.claude.json': JSON.stringify(state) })
      return runTask(judgeRuns(freshMachine({ ...sandbox, platform: 'linux' }), { runs })).runs[0].match
    }
    expect(await judge({ numStartups: 2 })).toBe('differs')
    const projects = { [sandbox.path('home/shop')]: { hasClaudeMdExternalIncludesApproved: true } }
    expect(await judge({ projects })).toBe('changed-since')
  })

  const [OPEN, TILL, ASK] = ['The shop is open.', 'Mind the till.', 'Ask before you count the stock.']
  test.each([
    ['claude-code', { SessionStart: OPEN, UserPromptSubmit: TILL, stock: `## stock\n${ASK}\nCount it twice.` }],
    ['codex', { SessionStart: OPEN, UserPromptSubmit: TILL, stock: ASK }],
    ['copilot-cli', { sessionStart: OPEN, userPromptSubmitted: TILL, stock: `${ASK}\nCount it twice.` }],
  ])('%s has the sizes of its first request alone', async (agent, texts) => {
    const [{ sizes }] = (await activityIn(replay(`${agent}-uses`))).known.runs
    const wanted = Object.entries(texts).map(([name, text]) => [name, text.length])
    expect(sizes.map(({ name, characters }) => [name, characters]).sort()).toEqual(wanted.sort())
  })
})
