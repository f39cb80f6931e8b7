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
    for (const line of [2, 3, 7]) expect(moving({ 'AGENTS.md': text }, line, PAGE).plan).toThrow('is not a heading')
    expect(moving({ 'AGENTS.md': text }, 10, PAGE).written()['docs/guidance/style-notes.md']).toBe(
      'Style\n-----\nUse tabs.\n',
    )
  })

  test.each(['---\na: b\n---\n', 'Words.\n \n', '# Shop\n', '```\ncode\n```\n'])(
    'an underlined heading counts after %j',
    (lead) => {
      const text = `${lead}**One**\n---\nx\n\n\`two\`\n---\ny\n`
      const pages = Object.values(moving({ 'AGENTS.md': text }, lead.split('\n').length, PAGE).written())
      expect(pages.at(-1)).toBe('**One**\n---\nx\n')
    },
  )

  test('a footnote goes along whole, with the links that it uses, and indented code stays as it is', () => {
    const note = '[^1]: See [two].\n\n    More.'
    const text = `## One\n\nx[^1] and [spec]: y\n\n    a[i](b)\n\n## Two\n\n${note}\n\n[two]: 2.md\n[spec]: s.md\n`
    expect(moving({ 'AGENTS.md': text }, 1, PAGE).written()['docs/guidance/one-notes.md']).toBe(
      `## One\n\nx[^1] and [spec]: y\n\n    a[i](b)\n\n${note}\n\n[spec]: ../../s.md\n\n[two]: ../../2.md\n`,
    )
  })

  test.each([
    ['<!-- BEGIN:kit -->', '<!-- END:kit -->'],
    ['<!-- kit-rules v2 -->', '<!-- /kit-rules -->'],
    ['<details open>', '</details>'],
  ])('%s is not parted from its partner', (opens, closes) => {
    const lf = `## Mine\n\nx\n\n${opens}\n\n## Theirs\n\ny\n${closes}\n\nz\n\n## Both\n\n${opens}\nw\n${closes}\n`
    for (const text of [lf, lf.replaceAll('\n', '\r\n')]) {
      const page = (line) => Object.values(moving({ 'AGENTS.md': text }, line, PAGE).written())[1].replaceAll('\r', '')
      expect([1, 7, 14].map(page)).toEqual([
        '## Mine\n\nx\n',
        '## Theirs\n\ny\n',
        `## Both\n\n${opens}\nw\n${closes}\n`,
      ])
      const { notes } = moving({ 'AGENTS.md': text }, 7, PAGE).plan()
      expect(notes.some((note) => note.includes('may write it back'))).toBe(opens.startsWith('<!--'))
    }
  })

  test('an anchor stays above the heading that it names', () => {
    const now = moving({ 'AGENTS.md': '[b](#b)\n\n## A\n\nx\n\n<a id="b"></a>\n## Bee\n' }, 3, PAGE).written()
    expect(now['AGENTS.md']).toMatch(/^\[b\]\(#b\)[^]*task\.\n\n<a id="b"><\/a>\n## Bee\n$/)
  })

  test('a section is not moved twice', () => {
    expect(moving(moving({ 'AGENTS.md': TEXT }, 3, PAGE).written(), 3, SKILL).plan).toThrow('has been moved already')
  })

  test('an opening can stay, and links to its heading with it', () => {
    const text = '# Api\n\n[a](#api) [b](#more)\n\nSteps:\n\n- One [c](#api)\n- Two\n\n```\nx\n\ny\n```\n\n## More\n'
    const { plan } = moving({ 'AGENTS.md': text }, 1, PAGE)
    const page = 'docs/guidance/api-notes.md'
    expect(written(plan({ fromLine: 5 }).writes)).toEqual({
      'AGENTS.md': `# Api\n\n[a](#api) [b](${page}#more)\n\nRead the rest in [this page](${page}) when it bears on your task.\n`,
      [page]: `# Api\n\n${text.slice(text.indexOf('Steps')).replace('#api', '../../AGENTS.md#api')}`,
    })
    expect(plan({ fromLine: 8 }).notes).toContainEqual(expect.stringContaining('such as a README'))
    for (const fromLine of [3, 7, 13, 99]) expect(() => plan({ fromLine })).toThrow('cannot be divided')
  })

  test('text is not added to a code block that was left open', () => {
    expect(moving({ 'AGENTS.md': TEXT, 'web/AGENTS.md': '```\nx\n' }, 3, WEB).plan).toThrow('ends inside a code block')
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
      opencode: 'sent: when started in `web`, or on reading a file there',
      'gemini-cli': 'never: never, the same as now',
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

  test('in a rule whose pattern the agent never matches', () => {
    const when = (pattern) =>
      moving({ 'CLAUDE.md': TEXT }, 3, { ...RULE, pattern }, 'claude-code').whens()['claude-code']
    expect(when('./web/**')).toMatch(/^linked: .*does not match `web.x`/)
    for (const pattern of ['web/', 'web/[ab].ts', '*.{ts,tsx}, web/**']) expect(when(pattern)).toMatch(/^sent/)
  })

  test('a file that would hide another is not the first choice, and says so', () => {
    const options = moving({ ...files, 'web/CLAUDE.md': 'Keep.\n' }, 3, WEB, 'codex,pi').options()
    expect(options.slice(0, 2).map(({ file, cautions }) => [short(file), cautions])).toEqual([
      ['web/CLAUDE.md', []],
      ['web/AGENTS.md', ['pi would no longer get all of `web/CLAUDE.md` there.']],
    ])
  })

  test('a file that is a link says where the text goes', () => {
    const linked = { ...files, 'web/AGENTS.md': { link: '../api/AGENTS.md' }, 'api/AGENTS.md': '# Api\n' }
    expect(moving(linked, 3, WEB).options()[0].cautions).toEqual([expect.stringContaining('goes to `api/AGENTS.md`')])
  })

  test.each([
    ['.claude/rules/web.md', 'paths: "web/**"', '.claude'],
    ['.claude/agents/web.md', 'name: web\ndescription: d', '.claude'],
    ['.claude/skills/web/SKILL.md', 'description: d', '.claude/skills/web'],
  ])('a page out of %s is only linked to, and not one more of that kind', (name, keys, folder) => {
    const { options, whens } = moving(
      { [name]: `---\n${keys}\n---\n${TEXT}` },
      5 + keys.split('\n').length,
      PAGE,
      'claude-code',
    )
    expect(short(options()[0].file)).toBe(`${folder}/docs/guidance/style-notes.md`)
    expect(whens()).toEqual({ 'claude-code': 'linked: only if the model follows the link' })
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
