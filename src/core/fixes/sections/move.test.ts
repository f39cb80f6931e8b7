import { describe, expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { writingThrough } from '../../changes/change'
import { ABSENT } from '../../disk/contents'
import { stampOf } from '../../disk/stamps'
import { absolute, projectWith, rules, short, TOP, written } from '../../findings/findings.test-helper'
import { moveOptions, planMoves } from './move-request'

const PAGE = { kind: 'page' }
const WEB = { kind: 'folder', folder: 'web' }
const RULE = { kind: 'rule', name: 'style', pattern: 'web/**/*.ts' }
const SKILL = { kind: 'skill', name: 'style', description: 'Use when: "styling".' }
const TEXT = '# Shop\n\n## Style\n\nUse tabs.\n\n## Tests\n\nRun them.\n'

/** Moves the section whose heading is at this line of the first file. */
function moving(files, line, to, ids = 'codex') {
  const { machine, place } = projectWith({ 'web/a.ts': '', ...files }, ids)
  const path = absolute(Object.keys(files)[0])
  const move = { path, line, to, stamp: stampOf(writingThrough(place.files, path, ABSENT).before) }
  const scene = { agents: ids.split(','), projects: [{ path: TOP }] }
  const plan = (changes) => runTask(planMoves(machine, { kind: 'move', ...scene, moves: [{ ...move, ...changes }] }))
  const options = () => runTask(moveOptions(machine, { ...scene, move }))
  const whens = (option = options()[0]) =>
    Object.fromEntries(option.arrivals.map(({ agent, how, when }) => [agent, `${how}: ${when}`]))
  return { plan, options, whens, written: () => written(plan().writes) }
}

describe('the text', () => {
  test('the heading stays, with a link to the page', () => {
    expect(moving({ 'AGENTS.md': TEXT }, 3, PAGE).written()).toEqual({
      'AGENTS.md':
        '# Shop\n\n## Style\n\nRead [this](docs/guidance/style-notes.md) when it bears on your task.\n\n## Tests\n\nRun them.\n',
      'docs/guidance/style-notes.md': '## Style\n\nUse tabs.\n',
    })
  })

  test('links lead where they did, in the moved text, in the rest and in other guidance', () => {
    const text = [
      '# Shop\n\n[a](#tabs) [b](#notes-1) [c](AGENTS.md#style) [d][spec] [e](#own)\n',
      '## Style\n\n[f](#tabs) [g](#shop) [h](web/) ![i](<my pic.png>) [j](a(1).md#x "T") `[k](k.md)` [l][Home]',
      '<img src="web/l.png"> <a id="own"></a> [m](https://m.org/#tabs)\n\n```\n# No heading\n[n](n.md)\n```\n',
      '### Tabs\n\n### Notes\n\n[spec]: spec.md\n',
      '## Notes\n\n[home]: README.md\n',
    ].join('\n')
    const now = moving({ 'AGENTS.md': text, 'web/AGENTS.md': '[o](../AGENTS.md#tabs) [p](../AGENTS.md#shop)' }, 5, PAGE)
    const page = 'docs/guidance/style-notes.md'
    expect(now.written()).toEqual({
      'AGENTS.md': [
        `# Shop\n\n[a](${page}#tabs) [b](#notes) [c](${page}#style) [d][spec] [e](${page}#own)\n`,
        `## Style\n\nRead [this](${page}) when it bears on your task.\n`,
        '## Notes\n\n[home]: README.md\n\n[spec]: spec.md\n',
      ].join('\n'),
      [page]: [
        '## Style\n\n[f](#tabs) [g](../../AGENTS.md#shop) [h](../../web/) ![i](<../../my%20pic.png>) [j](../../a%281%29.md#x "T") `[k](k.md)` [l][Home]',
        '<img src="../../web/l.png"> <a id="own"></a> [m](https://m.org/#tabs)\n\n```\n# No heading\n[n](n.md)\n```\n',
        '### Tabs\n\n### Notes\n\n[spec]: ../../spec.md\n\n[home]: ../../README.md\n',
      ].join('\n'),
      'web/AGENTS.md': `[o](../${page}#tabs) [p](../AGENTS.md#shop)`,
    })
  })

  test('a page that was moved earlier follows too', () => {
    const files = { 'AGENTS.md': `${TEXT}\n### Unit\n`, 'docs/guidance/old-notes.md': '[a](../../AGENTS.md#unit)\n' }
    expect(moving(files, 7, PAGE).written()['docs/guidance/old-notes.md']).toBe('[a](tests-notes.md#unit)\n')
  })

  test('each file keeps its line ends and its mark, and a new one takes the line ends alone', () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n')
    const plain = moving({ 'AGENTS.md': TEXT }, 3, SKILL).written()
    expect(moving({ 'AGENTS.md': `\uFEFF${crlf(TEXT)}` }, 3, SKILL).written()).toEqual({
      'AGENTS.md': `\uFEFF${crlf(plain['AGENTS.md'])}`,
      '.agents/skills/style/SKILL.md': crlf(plain['.agents/skills/style/SKILL.md']),
    })
    expect(moving({ 'AGENTS.md': '\uFEFF# A\r\nB\r\n', 'web/AGENTS.md': '\uFEFF# Web\nC' }, 1, WEB).written()).toEqual({
      'AGENTS.md': '\uFEFF# A\r\n\r\nRead [this](web/AGENTS.md) when it bears on your task.\r\n',
      'web/AGENTS.md': '\uFEFF# Web\nC\n\n# A\nB\n',
    })
  })

  test('front matter and comments hold no headings, and an underlined one counts', () => {
    const text = '---\n# Key\na: b\n---\n\n<!--\n# Old\n-->\n\nStyle\n-----\nUse tabs.\n'
    for (const line of [2, 3, 7]) expect(moving({ 'AGENTS.md': text }, line, PAGE).plan).toThrow('is no heading')
    expect(moving({ 'AGENTS.md': text }, 10, PAGE).written()['docs/guidance/style-notes.md']).toBe(
      'Style\n-----\nUse tabs.\n',
    )
  })

  test('an import is aimed anew where it still works, and refused where it would not', () => {
    const files = { 'CLAUDE.md': '# A\n\n## B\n\n@docs/b.md\n', 'docs/b.md': 'B.\n' }
    expect(moving(files, 3, WEB, 'claude-code').written()['web/CLAUDE.md']).toBe('## B\n\n@../docs/b.md\n')
    expect(moving(files, 3, SKILL, 'claude-code').plan).toThrow('holds an import')
  })

  test.each([
    [{ stamp: 'other' }, 'has changed since'],
    [{ to: { kind: 'folder', folder: '../..' } }, 'Name a folder below'],
    [{ to: { kind: 'folder', folder: 'wbe' } }, 'There is no folder `wbe`'],
    [{ to: { ...WEB, file: `${TOP}/web/a.ts` } }, 'is no place for'],
    [{ to: RULE }, 'None of your agents'],
    [{ to: { ...SKILL, name: 'My Skill' } }, 'cannot name a skill'],
    [{ to: { ...SKILL, name: 'taken' } }, 'of that name already'],
  ])('%j is refused', (changes, why) => {
    const { plan } = moving({ 'AGENTS.md': TEXT, '.codex/skills/taken/SKILL.md': '' }, 3, PAGE)
    expect(() => plan(changes)).toThrow(why)
  })

  test('the review says when private text goes where git would take it', () => {
    expect(moving({ 'CLAUDE.local.md': TEXT }, 3, PAGE, 'claude-code').plan().notes).toEqual([
      'Claude Code gets the moved text only if the model follows the link.',
      expect.stringContaining('git does not ignore `docs/guidance/style-notes.md`'),
    ])
  })
})

describe('when each agent gets it', () => {
  const files = { 'AGENTS.md': TEXT }

  test('in a subfolder', () => {
    expect(moving(files, 3, WEB, 'codex,opencode,gemini-cli').whens()).toEqual({
      codex: 'sent: when started in `web`',
      opencode: 'sent: when started in `web`, or on reading a file in `web`',
      'gemini-cli': 'never: in no case, as the link is not sent either',
    })
  })

  test('the review leaves out an agent that did not get the text before either', () => {
    expect(moving(files, 3, PAGE, 'codex,gemini-cli').plan().notes).toEqual([
      'Codex gets the moved text only if the model follows the link.',
    ])
  })

  test('in a subfolder that is full', () => {
    const full = { ...files, 'web/AGENTS.md': rules('the web', 2000) }
    expect(moving(full, 3, WEB).whens()).toEqual({ codex: 'linked: only if the model follows the link' })
    expect(moving(full, 3, WEB).options()[0].arrivals[0].reason).toContain('project_doc_max_bytes')
  })

  test('in a rule, whose place is the one that reaches most', () => {
    const { options, whens, written } = moving(files, 3, RULE, 'codex,claude-code,copilot-cli,cursor')
    expect(short(options()[0].file)).toBe('.claude/rules/style.md')
    expect(whens()).toMatchObject({
      codex: 'linked: only if the model follows the link',
      'claude-code': 'sent: on reading a file that matches `web/**/*.ts`',
      'copilot-cli': 'sent: on reading a file that matches `web/**/*.ts`',
    })
    expect(whens(options().find(({ file }) => file.endsWith('.mdc'))).cursor).toContain('web/**/*.ts')
    expect(written()['.claude/rules/style.md']).toBe('---\npaths: "web/**/*.ts"\n---\n\n## Style\n\nUse tabs.\n')
  })

  test('in a skill', () => {
    const { options, whens } = moving(files, 3, SKILL, 'codex,opencode')
    expect(short(options()[0].file)).toBe('.agents/skills/style/SKILL.md')
    expect(whens(options().find(({ file }) => file.includes('.codex')))).toEqual({
      codex: 'offered: when the skill is picked',
      opencode: 'linked: only if the model follows the link',
    })
  })

  test('in a page that a setting happens to name', () => {
    const named = { ...files, 'opencode.json': '{ "instructions": ["docs/guidance/*.md"] }' }
    expect(moving(named, 3, PAGE, 'codex,opencode').whens()).toEqual({
      codex: 'linked: only if the model follows the link',
      opencode: 'sent: at the start',
    })
  })
})
